import { showsSweep } from "../../figure/sweep/sweeping.ts";
import type { Choice } from "../../sim/schema.ts";
import type { Scenario } from "../../sim/types.ts";

export interface Preset extends Choice {
  scenario: Scenario;
}

/** The files' names put them in order. */
const files = import.meta.glob<Scenario>("../../../public/presets/*.json", {
  eager: true,
  import: "default",
});

// A preset's `expect` is for the tests. It would be untrue of the user's first edit.
export const PRESETS: Preset[] = Object.entries(files).map(([id, { expect, ...scenario }]) => ({
  id,
  label: scenario.title ?? id,
  scenario,
}));

export const DEFAULT_PRESET = PRESETS[0] as Preset;

/** A preset's words, over a sweep or flows that they do not tell of. */
export function hasOutgrownItsStory(scenario: Scenario): boolean {
  const { title, figure, flows } = scenario;
  const preset = PRESETS.find(({ scenario }) => scenario.title === title)?.scenario;
  if (!preset || preset.figure?.caption !== figure?.caption) return false;
  return (
    showsSweep(scenario) ||
    preset.flows.some(
      ({ id, controller }) =>
        figure?.control !== `flows.${id}.controller` &&
        flows.find((flow) => flow.id === id)?.controller.kind !== controller.kind,
    )
  );
}
