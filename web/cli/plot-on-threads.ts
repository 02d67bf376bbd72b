import { plotWith, type Sources } from "../plot/still/index.ts";
import type { PlotOptions } from "../plot/still/options.ts";
import { RECORDER_ON_THIS_THREAD } from "../sim/record.ts";
import type { AnyScenario } from "../sim/types.ts";
import { Pool } from "../worker/pool.ts";
import { withThreads } from "./threads.ts";

/** A sweep's runs go on all cores, or on `jobs` of them. One run is done sooner without. */
export function plotOnThreads(
  scenario: AnyScenario,
  { jobs, ...options }: PlotOptions & { jobs?: number },
  onProgress?: Sources["onProgress"],
): Promise<string> {
  return withThreads(jobs, (runner) => {
    const isMany = scenario.sweep && (options.view ?? scenario.figure?.view) !== "base";
    const recorder = isMany && runner instanceof Pool ? runner : RECORDER_ON_THIS_THREAD;
    return plotWith({ recorder, onProgress }, scenario, options);
  });
}
