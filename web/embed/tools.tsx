// What a reader works with. It is fetched once the first plot is drawn.

import type { ReactElement } from "react";
import { useStore } from "zustand";
import type { Player as PlayerStore } from "../figure/playback/player.ts";
import { Transport } from "../figure/playback/Transport.tsx";
import { ZoomTools } from "../figure/plots/ViewTools.tsx";
import type { RunFeed } from "../figure/run-feed.ts";
import type { Span } from "../sim/types.ts";

export { FeaturedControl } from "../figure/controls/FeaturedControl.tsx";
export { Timeline } from "../figure/playback/Timeline.tsx";
export { MeasureWindow } from "../figure/results/MeasureWindow.tsx";

interface PlayerProps {
  run: RunFeed;
  player: PlayerStore;
  view: Span;
  durationS: number;
}

export function Player({ run, player, view, durationS }: PlayerProps): ReactElement {
  const progress = useStore(run, (state) => state.progress);
  return (
    <>
      <Transport player={player} />
      <div className="run-status">
        {progress !== undefined && `Simulating… ${Math.floor(progress * 100)}%`}
      </div>
      <ZoomTools {...{ view, durationS, player }} />
    </>
  );
}
