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
