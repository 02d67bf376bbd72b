// The student's part of an exercise, which travels in the link.

import { pathsOf } from "../../sim/exercise/locks.ts";
import { expandStar } from "../../sim/owners.ts";
import { locate } from "../../sim/schema.ts";
import type { AnyScenario, Attempt, Changes } from "../../sim/types.ts";
import type { ScenarioStore } from "../workbench/scenario-store.ts";

export function updateAttempt(store: ScenarioStore<AnyScenario>, news: Attempt): void {
  const { committed, preview, commit } = store.getState();
  preview({ "exercise.attempt": { ...committed.exercise?.attempt, ...news } });
  commit();
}

/** The changes that would put the unlocked settings back to what they are now. */
export function unlockedValues(scenario: AnyScenario): Changes {
  const paths = (scenario.exercise?.unlocked ?? [])
    .flatMap(pathsOf)
    .flatMap((path) => expandStar(scenario, path));
  return Object.fromEntries(
    paths.flatMap((path) => {
      const found = locate(scenario, path);
      return found ? [[path, found.value]] : [];
    }),
  );
}
