import { showsSweep } from "../plot/sweep/views.ts";
import { ownersOf } from "../sim/owners.ts";
import type { Choice } from "../sim/schema.ts";
import type { AnyScenario, Scenario, SwarmScenario } from "../sim/types.ts";

export interface Preset<S = AnyScenario> extends Choice {
  scenario: S;
}

/** The files' names put them in order. */
function presetsOf<S extends AnyScenario>(files: Record<string, S>): Preset<S>[] {
  // A preset's `expect` is for the tests. It would be untrue of the user's first edit.
  return Object.entries(files).map(([id, { expect, ...scenario }]) => ({
    id,
    label: scenario.title ?? id,
    scenario: scenario as S,
  }));
}

export const PRESETS = presetsOf(
  import.meta.glob<Scenario>("../../public/presets/*.json", { eager: true, import: "default" }),
);
export const SWARMS = presetsOf(
  import.meta.glob<SwarmScenario>("../../public/swarms/*.json", { eager: true, import: "default" }),
);

export const DEFAULT_PRESET = PRESETS[0] as Preset<Scenario>;
export const DEFAULT_SWARM = SWARMS[0] as Preset<SwarmScenario>;

/** A preset's words, over a sweep or flows that they do not tell of. */
export function hasOutgrownItsStory(scenario: AnyScenario): boolean {
  const { title, figure } = scenario;
  const preset = [...PRESETS, ...SWARMS].find(
    (preset) => preset.scenario.title === title,
  )?.scenario;
  if (!preset || preset.figure?.caption !== figure?.caption) return false;
  const kinds = kindsOf(scenario);
  const isChanged = ([path, kind]: [string, string]): boolean =>
    figure?.control !== path && kinds.get(path) !== kind;
  return showsSweep(scenario) || [...kindsOf(preset)].some(isChanged);
}

/** By the path of each controller. */
function kindsOf(scenario: AnyScenario): Map<string, string> {
  return new Map(
    ownersOf(scenario).map(({ path, controller }) => [`${path}.controller`, controller.kind]),
  );
}
