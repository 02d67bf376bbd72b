// Keeps a sweep's results at hand as they come from the pool.

import { createStore, type StoreApi } from "zustand";
import { messageOf } from "../../sim/input-error.ts";
import { type Results, runEach, seedBySeed } from "../../sim/run-sweep.ts";
import { type Grid, gridOf } from "../../sim/sweep.ts";
import type { AnyResult, AnyScenario } from "../../sim/types.ts";
import type { Pool } from "../../worker/pool.ts";

/** Drawing takes a core from the runs, so it waits this long between pictures. */
const PUBLISH_MS = 400;
/** So that coming back to a sweep, or undoing an edit, runs nothing again. */
const SWEEPS_REMEMBERED = 4;

export interface SweepState {
  grid?: Grid;
  results: Results;
  done: number;
  isRunning: boolean;
  problem?: string;
}

export interface SweepFeed extends StoreApi<SweepState> {
  pool: Pool;
  /** Runs what is missing of this scenario's sweep. */
  show(scenario: AnyScenario): void;
  cancel(): void;
  resume(): void;
  /** Stops, and leaves the next `show` to go on from here. */
  hide(): void;
}

/** By point, and then by repeat. */
type Known = AnyResult[][];

export function createSweepFeed(pool: Pool): SweepFeed {
  const store = createStore<SweepState>(() => ({ results: [], done: 0, isRunning: false }));
  const remembered = new Map<string, Known>();
  let shown: { key: string; repeats: number; known: Known } | undefined;
  let running: AbortController | undefined;

  function show(scenario: AnyScenario): void {
    const grid = gridOf(scenario);
    const { title, figure, ...run } = grid.base;
    const key = JSON.stringify([
      run,
      grid.axes.map(({ levels }) => levels.map((it) => it.changes)),
    ]);
    if (key === shown?.key && grid.repeats === shown.repeats) {
      store.setState({ grid });
      return;
    }
    const known = remembered.get(key) ?? grid.points.map(() => []);
    remembered.delete(key);
    remembered.set(key, known);
    for (const old of [...remembered.keys()].slice(0, -SWEEPS_REMEMBERED)) remembered.delete(old);
    shown = { key, repeats: grid.repeats, known };
    void work(grid, known);
  }

  async function work(grid: Grid, known: Known): Promise<void> {
    running?.abort();
    running = new AbortController();
    const own = running;
    const { repeats } = grid;
    const resultOf = (run: number): AnyResult | undefined =>
      known[Math.floor(run / repeats)]?.[run % repeats];
    let waiting: number | undefined;
    const publish = (state: Partial<SweepState> = {}): void => {
      clearTimeout(waiting);
      waiting = undefined;
      const results = Array.from({ length: grid.runs }, (_, run) => resultOf(run));
      if (running === own)
        store.setState({ results, done: results.filter(Boolean).length, ...state });
    };
    const keep = (run: number, result: AnyResult): void => {
      (known[Math.floor(run / repeats)] as AnyResult[])[run % repeats] = result;
      waiting ??= window.setTimeout(publish, store.getState().done === 0 ? 0 : PUBLISH_MS);
    };
    const missing = seedBySeed(grid).filter((run) => !resultOf(run));
    publish({ grid, isRunning: missing.length > 0, problem: undefined });
    try {
      await runEach(grid, missing, pool, keep, own.signal);
      publish({ isRunning: false });
    } catch (error) {
      publish({ isRunning: false, problem: own.signal.aborted ? undefined : messageOf(error) });
    }
  }

  const cancel = (): void => running?.abort();
  return {
    ...store,
    pool,
    show,
    cancel,
    resume() {
      const { grid } = store.getState();
      if (grid && shown) void work(grid, shown.known);
    },
    hide() {
      cancel();
      shown = undefined;
    },
  };
}
