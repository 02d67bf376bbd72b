// The library as Node sees it: with the jobs that need a machine, and with sweeps on all cores.

import { withThreads } from "./cli/threads.ts";
import {
  type Report,
  read,
  type ScenarioSource,
  type SweepOptions,
  type SweepReport,
} from "./index.ts";
import { checkWith, sweepWith } from "./sim/jobs.ts";

export { html } from "./cli/html.ts";
export { type Playground, type ServeOptions, serve } from "./cli/server.ts";
export { site } from "./cli/site.ts";
export * from "./index.ts";

export interface Threads {
  /** How many runs go at once. Without it, one for each core. It makes no difference to results. */
  jobs?: number;
}

/** Runs the scenario, and holds the results against its `expect` and its sweep's. */
export async function check(source: ScenarioSource, { jobs }: Threads = {}): Promise<Report> {
  const scenario = await read(source);
  return withThreads(jobs, (runner) => checkWith(runner, scenario));
}

/** Runs the scenario's sweep, and gives a row for each run. */
export async function sweep(
  source: ScenarioSource,
  options: SweepOptions & Threads = {},
): Promise<SweepReport> {
  const scenario = await read(source);
  return withThreads(options.jobs, (runner) => sweepWith(runner, scenario, options));
}
