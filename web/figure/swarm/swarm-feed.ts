// Keeps the latest run of a swarm at hand.

import { createStore, type StoreApi } from "zustand";
import { messageOf } from "../../sim/input-error.ts";
import {
  type SwarmResult,
  type SwarmScenario,
  type SwarmSeries,
  WHOLE_SWARM,
} from "../../sim/types.ts";
import type { WorkerHost } from "../../worker/host.ts";
import { Lane } from "../../worker/lane.ts";
import { runKey } from "../run-feed.ts";

/** A run that ends sooner than this replaces the last picture in one step. */
const DRAWS_AS_IT_GOES_MS = 1200;

export interface SwarmRun {
  series?: SwarmSeries;
  result?: SwarmResult;
  /** How far a run has got, from 0 to 1. Meanwhile `result` is an earlier run's. */
  progress?: number;
  /** It has lasted long enough to be drawn as it goes. */
  isLong?: boolean;
  isCancelled?: boolean;
  failure?: string;
}

export interface SwarmFeed extends StoreApi<SwarmRun> {
  show(scenario: SwarmScenario): void;
  cancel(): void;
  /** Starts a cancelled run again. */
  retry(): void;
}

export function createSwarmFeed(host: WorkerHost): SwarmFeed {
  const store = createStore<SwarmRun>(() => ({}));
  let asked: { scenario: SwarmScenario; key?: string; atMs: number } | undefined;

  const lane = new Lane<SwarmSeries, SwarmResult>(host, {
    onFailure: (error) =>
      store.setState({ failure: messageOf(error), progress: undefined, result: undefined }),
    onProgress({ scenario }, { series, result }) {
      if (!asked?.key || !series) return;
      const isLatest = scenario === asked.scenario;
      const isLong = performance.now() - asked.atMs > DRAWS_AS_IT_GOES_MS;
      if (result)
        store.setState({ series, result, progress: isLatest ? undefined : 0, isLong: false });
      else if (isLatest)
        store.setState({ progress: series.progress, isLong, ...(isLong && { series }) });
    },
  });

  function show(scenario: SwarmScenario): void {
    const key = runKey(scenario);
    if (key === asked?.key) return;
    asked = { scenario, key, atMs: performance.now() };
    store.setState({ progress: 0, isLong: false, isCancelled: false, failure: undefined });
    lane.run({ scenario, request: WHOLE_SWARM });
  }

  function cancel(): void {
    if (!asked || store.getState().progress === undefined) return;
    asked.key = undefined;
    lane.run(undefined);
    store.setState({ progress: undefined, result: undefined, isLong: false, isCancelled: true });
  }

  return { ...store, show, cancel, retry: () => asked && show(asked.scenario) };
}
