// Keeps the latest run of a scenario at hand. The last picture stays until the next has data.

import { createStore, type StoreApi } from "zustand";
import { reachedS } from "../plot/chart.ts";
import { isRefusal, messageOf } from "../sim/input-error.ts";
import { lengthOf } from "../sim/spans.ts";
import type { AnyScenario, Result, Scenario, Series, Span } from "../sim/types.ts";
import type { WorkerHost } from "../worker/host.ts";
import { Lane } from "../worker/lane.ts";
import type { Job, Progress } from "../worker/protocol.ts";

/** About one to a pixel. */
const BUCKETS = 1000;

export interface Run {
  whole?: Series;
  /** The same run again, recorded finely over the stretch that is zoomed into. */
  detail?: Series;
  result?: Result;
  /** The `resultKey` of the scenario that gave `result`. */
  resultOf?: string;
  /** How far a long run has got, from 0 to 1. Meanwhile `result` is an earlier run's. */
  progress?: number;
  failure?: string;
}

export interface RunFeed extends StoreApi<Run> {
  show(scenario: Scenario, view: Span): void;
  clear(): void;
}

export function createRunFeed(host: WorkerHost): RunFeed {
  const store = createStore<Run>(() => ({}));
  let asked: { whole?: string; detail?: string } = {};
  let completeRun: string | undefined;

  const onFailure = (error: unknown): void => {
    asked = {};
    const stopped = `The simulator stopped (${messageOf(error)}). Your scenario is safe: any edit runs it again.`;
    store.setState({
      failure: isRefusal(error) ? error.message : stopped,
      progress: undefined,
      result: undefined,
    });
  };
  const wholeLane = new Lane<Series, Result>(host, { onFailure, onProgress: onWhole });
  const detailLane = new Lane<Series, Result>(host, {
    onFailure,
    onProgress(_, { series }) {
      if (asked.detail && series?.filled) store.setState({ detail: series });
    },
  });

  function onWhole({ scenario }: Job, { series, result, done }: Progress<Series, Result>): void {
    if (!asked.whole || !series) return;
    // A new measure window needs a new run, but its curves are those already drawn.
    const isDrawn = completeRun === runKey(scenario);
    if (!isDrawn) completeRun = done ? runKey(scenario) : undefined;
    store.setState((run) => ({
      whole: isDrawn ? run.whole : series,
      result: result ?? run.result,
      resultOf: result ? resultKey(scenario as Scenario) : run.resultOf,
      progress: done ? undefined : series.filled / series.buckets,
      failure: undefined,
    }));
  }

  function show(scenario: Scenario, view: Span): void {
    const all = { fromS: 0, toS: scenario.durationS };
    const stretch = { fromS: view.fromS, toS: Math.min(view.toS, all.toS) };
    const isZoomed = lengthOf(stretch) > 0 && lengthOf(stretch) < lengthOf(all);
    const run = runKey(scenario);
    const before = asked;
    asked = {
      whole: resultKey(scenario),
      detail: isZoomed ? run + JSON.stringify(stretch) : undefined,
    };
    const job = (span: Span): Job => ({ scenario, request: { ...span, buckets: BUCKETS } });
    if (asked.detail !== before.detail) {
      detailLane.run(isZoomed ? job(stretch) : undefined);
      if (!isZoomed) store.setState({ detail: undefined });
    }
    if (asked.whole !== before.whole) wholeLane.run(job(all));
  }

  function clear(): void {
    [asked, completeRun] = [{}, undefined];
    wholeLane.run(undefined);
    detailLane.run(undefined);
    store.setState({}, true);
  }

  return { ...store, show, clear };
}

/** How far the playhead may go. */
export function computedS({ whole, progress }: Run): number {
  const isPartial = whole !== undefined && progress !== undefined && whole.filled < whole.buckets;
  return isPartial ? reachedS(whole) : Number.POSITIVE_INFINITY;
}

/** The finest series that covers most of the view. */
export function seriesFor({ whole, detail }: Run, view: Span): Series | undefined {
  if (!detail) return whole;
  const covered = Math.min(reachedS(detail), view.toS) - Math.max(detail.fromS, view.fromS);
  return covered >= lengthOf(view) / 2 ? detail : whole;
}

/** Equal for scenarios that have the same result. */
export function resultKey(scenario: Scenario): string {
  return runKey(scenario) + JSON.stringify(scenario.measure);
}

/** Equal for scenarios whose packets do the same. */
export function runKey({ title, figure, expect, sweep, exercise, ...run }: AnyScenario): string {
  return JSON.stringify({ ...run, measure: undefined });
}
