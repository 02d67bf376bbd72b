import { showsSweep } from "../../plot/sweep/views.ts";
import { type AnyScenario, isSwarm } from "../../sim/types.ts";
import { showRun } from "./run.tsx";
import type { Show, ShowSetting } from "./show.ts";

export type ShowMaker = (setting: ShowSetting) => Show;

/** The same function for scenarios of the same kind. Only a run's code is there from the start. */
export async function showMakerFor(scenario: AnyScenario): Promise<ShowMaker> {
  if (showsSweep(scenario)) return (await import("./sweep.tsx")).showSweep;
  const maker = isSwarm(scenario) ? (await import("./swarm.tsx")).showSwarm : showRun;
  // Its editor only ever holds scenarios of its own world.
  return maker as unknown as ShowMaker;
}
