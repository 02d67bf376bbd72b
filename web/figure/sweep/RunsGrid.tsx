import { max } from "d3";
import { memo, type ReactElement, useEffect, useMemo, useState } from "react";
import type { Chart } from "../../plot/chart.ts";
import { PLOTS } from "../../plot/charts/index.ts";
import { usualTop } from "../../plot/draw.ts";
import { locate } from "../../sim/schema.ts";
import { viewSpan } from "../../sim/spans.ts";
import { type Grid, type Point, runOf, scenarioOf } from "../../sim/sweep.ts";
import type { PlotKind, QueueUnit, Series, Span } from "../../sim/types.ts";
import type { Pool } from "../../worker/pool.ts";
import { Ticks } from "../playback/Ticks.tsx";
import { StillPlot } from "../plots/StillPlot.tsx";

const MOST_PANELS = 24;
const BUCKETS = 600;

interface RunsGridProps {
  grid: Grid;
  pool: Pool;
  onOpen(run: number): void;
}

interface Panel {
  point: Point;
  span: Span;
  charts: Chart[];
}

/** Each combination's first run over time. Plots of one kind share their scale. */
export const RunsGrid = memo(function RunsGrid({
  grid,
  pool,
  onOpen,
}: RunsGridProps): ReactElement {
  const panels = usePanels(grid, pool);
  const ceilings = useMemo(() => {
    const tops = panels.flatMap(({ charts, span }) =>
      charts.map((chart) => ({ chart, top: usualTop(chart, span) })),
    );
    return (of: Chart) => max(tops, ({ chart, top }) => (chart.title === of.title ? top : 0));
  }, [panels]);
  const unshown = grid.points.length - MOST_PANELS;
  return (
    <>
      <p className="note">
        {grid.repeats > 1 && "Each panel is the first seed. "}
        {panels.some(({ charts }) =>
          charts.some((it) => it.traces.some((trace) => trace.isModel)),
        ) && "Dashed lines are the fluid model, with no fix. "}
        {unshown > 0 && `${unshown} more are left out. `}A panel opens its run.
      </p>
      <div className="runs-grid" data-panels={grid.points.length}>
        {panels.map(({ point, span, charts }) => (
          <section key={point.index} aria-label={point.label}>
            <h2>
              <button type="button" onClick={() => onOpen(runOf(grid, point))}>
                {point.label || "The run"}
              </button>
            </h2>
            {charts.map((chart) => (
              <StillPlot key={chart.title} {...{ chart, span }} ceiling={ceilings(chart)} />
            ))}
            <Ticks view={span} />
          </section>
        ))}
      </div>
    </>
  );
});

/** A panel keeps its last picture until the next has come. */
function usePanels(grid: Grid, pool: Pool): Panel[] {
  const [panels, setPanels] = useState<Map<number, Panel>>(new Map());
  useEffect(() => {
    const stop = new AbortController();
    async function draw(point: Point): Promise<void> {
      const scenario = scenarioOf(grid, runOf(grid, point));
      const span = viewSpan(scenario);
      const { series } = await pool.finish(
        { scenario, request: { ...span, buckets: BUCKETS } },
        stop.signal,
      );
      stop.signal.throwIfAborted();
      const unit = locate(scenario, "figure.queueUnit")?.value as QueueUnit;
      const kinds = [...new Set(locate(scenario, "figure.plots")?.value as PlotKind[])];
      const charts = kinds.flatMap((kind) =>
        kind === "phase" ? [] : [PLOTS[kind].chart(series as Series, unit)],
      );
      setPanels((before) => new Map(before).set(point.index, { point, span, charts }));
    }
    // A run that fails here fails in the sweep too, which says why.
    void Promise.allSettled(grid.points.slice(0, MOST_PANELS).map(draw));
    return () => stop.abort();
  }, [grid, pool]);
  return useMemo(
    () => grid.points.slice(0, MOST_PANELS).flatMap(({ index }) => panels.get(index) ?? []),
    [grid, panels],
  );
}
