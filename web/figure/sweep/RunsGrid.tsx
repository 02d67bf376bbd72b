import { memo, type ReactElement, useEffect, useMemo, useState } from "react";
import {
  goInPairs,
  MOST_PANELS,
  panelsNote,
  panelTitle,
  type Recorded,
} from "../../plot/sweep/side-by-side.ts";
import { viewSpan } from "../../sim/spans.ts";
import { type Grid, type Point, runOf, scenarioOf } from "../../sim/sweep.ts";
import { isSwarm, WHOLE_SWARM } from "../../sim/types.ts";
import type { Pool } from "../../worker/pool.ts";
import { panelPlots } from "./panel-plots.tsx";

const BUCKETS = 600;

interface RunsGridProps {
  grid: Grid;
  pool: Pool;
  onOpen(run: number): void;
}

/** Each combination's first run, with its own plots. */
export const RunsGrid = memo(function RunsGrid({
  grid,
  pool,
  onOpen,
}: RunsGridProps): ReactElement {
  const runs = useRecorded(grid, pool);
  const plots = useMemo(() => panelPlots(runs), [runs]);
  return (
    <>
      <p className="note">{panelsNote(grid)}A panel opens its run.</p>
      <div className="runs-grid" data-pairs={goInPairs(grid)}>
        {runs.map(({ point }, at) => (
          <section key={point.index} aria-label={point.label}>
            <h2>
              <button type="button" onClick={() => onOpen(runOf(grid, point))}>
                {panelTitle(point)}
              </button>
            </h2>
            {plots[at]}
          </section>
        ))}
      </div>
    </>
  );
});

/** A panel keeps its last picture until the next has come. */
function useRecorded(grid: Grid, pool: Pool): Recorded[] {
  const [runs, setRuns] = useState<Map<number, Recorded>>(new Map());
  useEffect(() => {
    const stop = new AbortController();
    async function record(point: Point): Promise<void> {
      const scenario = scenarioOf(grid, runOf(grid, point));
      const request = isSwarm(scenario) ? WHOLE_SWARM : { ...viewSpan(scenario), buckets: BUCKETS };
      const { series } = await pool.finish({ scenario, request }, stop.signal);
      stop.signal.throwIfAborted();
      setRuns((before) => new Map(before).set(point.index, { point, scenario, series }));
    }
    // A run that fails here fails in the sweep too, which says why.
    void Promise.allSettled(grid.points.slice(0, MOST_PANELS).map(record));
    return () => stop.abort();
  }, [grid, pool]);
  return useMemo(
    () => grid.points.slice(0, MOST_PANELS).flatMap(({ index }) => runs.get(index) ?? []),
    [grid, runs],
  );
}
