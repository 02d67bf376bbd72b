import { memo, type ReactElement, type ReactNode, useMemo } from "react";
import { useStore } from "zustand";
import { PLOTS, type TimePlotKind } from "../../plot/charts/index.ts";
import { draw } from "../../plot/draw.ts";
import { summarize } from "../../plot/summary.ts";
import type { QueueUnit, Series, Span } from "../../sim/types.ts";
import { useEdits, useValue } from "../editor.ts";
import { type Player, tipS } from "../playback/player.ts";
import { percentOf } from "../playback/time-slider.ts";
import { useSize } from "../use-size.ts";
import { Segments } from "../widgets/Segments.tsx";
import { Grid, Rules } from "./Guides.tsx";
import { CursorDots, Labels } from "./Labels.tsx";
import { Readout } from "./Readout.tsx";
import { ShapeCanvas } from "./ShapeCanvas.tsx";

const QUEUE_UNITS = [
  { id: "delay", label: "ms" },
  { id: "packets", label: "packets" },
];

interface PlotProps {
  kind: TimePlotKind;
  series: Series;
  pinnedSeries: Series | undefined;
  view: Span;
  measure: Span;
  player: Player;
}

export function Plot({
  kind,
  series,
  pinnedSeries,
  view,
  measure,
  player,
}: PlotProps): ReactElement {
  const [ref, size] = useSize();
  const queueUnit = useValue<QueueUnit>("figure.queueUnit");
  const chart = useMemo(() => PLOTS[kind].chart(series, queueUnit), [kind, series, queueUnit]);
  const pinned = useMemo(
    () => pinnedSeries && PLOTS[kind].chart(pinnedSeries, queueUnit),
    [kind, pinnedSeries, queueUnit],
  );
  const frame = useMemo(() => ({ span: view, ...size }), [view, size]);
  const drawing = useMemo(() => draw(chart, frame, pinned), [chart, frame, pinned]);

  return (
    <section className="plot" data-kind={kind} aria-label={chart.title}>
      <header>
        <h2>{chart.title}</h2>
        {kind === "queue" ? <QueueUnits /> : <span className="plot-unit">{chart.unit}</span>}
        {drawing.hasDrops && (
          <span className="plot-key" title="Frequent drops are ticks along the top">
            × drop
          </span>
        )}
        <Readout chart={chart} player={player} />
      </header>
      <div className="plot-area on-time-axis" ref={ref} role="img" aria-label={summarize(chart)}>
        <div
          className="measured"
          style={{
            left: percentOf(view, measure.fromS),
            right: `calc(100% - ${percentOf(view, measure.toS)})`,
          }}
        />
        {chart.traces.length === 0 && <p className="note plot-empty">{chart.whenEmpty}</p>}
        {size.height > 0 && chart.traces.length > 0 && (
          <>
            <Grid drawing={drawing} size={size} />
            {pinned && <ShapeCanvas shapes={drawing.pinnedShapes} size={size} />}
            <Revealed player={player}>
              <ShapeCanvas shapes={drawing.shapes} size={size} />
            </Revealed>
            <Rules drawing={drawing} size={size} />
            <Labels {...{ chart, drawing, frame, player }} />
            <CursorDots {...{ chart, drawing, frame, player }} />
          </>
        )}
      </div>
    </section>
  );
}

/** Playback moves only this edge. Nothing is drawn again. */
function Revealed({ player, children }: { player: Player; children: ReactNode }): ReactElement {
  const width = useStore(player, (state) => percentOf(state.span, tipS(state)));
  return (
    <div className="revealed" style={{ width }}>
      {children}
    </div>
  );
}

const QueueUnits = memo(function QueueUnits(): ReactElement {
  const edits = useEdits();
  return (
    <Segments
      label="Queue unit"
      variant="small"
      choices={QUEUE_UNITS}
      value={useValue<QueueUnit>("figure.queueUnit")}
      onChange={(unit) => edits.set({ "figure.queueUnit": unit })}
    />
  );
});
