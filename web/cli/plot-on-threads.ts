import { plotWith, type Sources } from "../plot/still/index.ts";
import type { PlotOptions } from "../plot/still/options.ts";
import type { AnyScenario } from "../sim/types.ts";
import { withThreads } from "./threads.ts";

/** A sweep's runs go on all cores, or on `jobs` of them. One run is done sooner without. */
export function plotOnThreads(
  scenario: AnyScenario,
  { jobs, ...options }: PlotOptions & { jobs?: number },
  onProgress?: Sources["onProgress"],
): Promise<string> {
  const isMany = scenario.sweep && (options.view ?? scenario.figure?.view) !== "base";
  return withThreads(isMany ? jobs : 1, (recorder) =>
    plotWith({ recorder, onProgress }, scenario, options),
  );
}
