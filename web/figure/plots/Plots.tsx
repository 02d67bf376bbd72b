import { memo, type ReactElement } from "react";
import { useStore } from "zustand";
import type { Span } from "../../sim/types.ts";
import type { Player } from "../playback/player.ts";
import { type RunFeed, seriesFor } from "../run-feed.ts";
import { Plot } from "./Plot.tsx";
import { PointerLayer } from "./PointerLayer.tsx";
import { usePlotKinds } from "./use-plot-kinds.ts";

interface PlotsProps {
  run: RunFeed;
  pinned: RunFeed;
  player: Player;
  view: Span;
  measure: Span;
}

/** The plots, one above another on one time axis. */
export const Plots = memo(function Plots(props: PlotsProps): ReactElement {
  const { run, pinned, player, view, measure } = props;
  const kinds = [...new Set(usePlotKinds())].filter((kind) => kind !== "phase");
  const series = useStore(run, (state) => seriesFor(state, view));
  const pinnedSeries = useStore(pinned, (state) => seriesFor(state, view));
  return (
    <div className="plots">
      {series &&
        kinds.map((kind) => (
          <Plot key={kind} {...{ kind, series, pinnedSeries, view, measure, player }} />
        ))}
      <PointerLayer view={view} player={player} />
    </div>
  );
});
