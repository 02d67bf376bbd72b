// The exercise that a lecturer is writing. It stays in this browser, key and all.

import { produce } from "immer";
import { createStore } from "zustand";
import { persist } from "zustand/middleware";
import { typedNumber } from "../../figure/controls/typed-number.ts";
import { checkScenario, setPaths } from "../../sim/engine.ts";
import { checkExercise } from "../../sim/exercise/check.ts";
import { InputError } from "../../sim/input-error.ts";
import type { AnyScenario, Exercise } from "../../sim/types.ts";

/** `edition` counts the drafts, so that a new one gets new boxes. */
export const draft = createStore<{ exercise: Exercise; edition: number }>()(
  persist(() => ({ exercise: blank(), edition: 0 }), { name: "cwndlab-draft", version: 1 }),
);

export function blank(): Exercise {
  return { id: `exercise-${Math.random().toString(36).slice(2, 10)}`, task: "" };
}

export function takeUp({ attempt, ...exercise }: Exercise): void {
  draft.setState(({ edition }) => ({ exercise, edition: edition + 1 }));
}

export function revise(change: (exercise: Exercise) => unknown): void {
  draft.setState(({ exercise }) => ({ exercise: produce(exercise, (it) => void change(it)) }));
}

/** What is no number stays text, for the engine to refuse in its usual words. */
export function numberOrText(text: string, factor = 1): number | undefined {
  const typed = typedNumber(text, factor === 1 ? "" : "%");
  if (text.trim() === "") return undefined;
  return (typeof typed === "number" ? Number((typed / factor).toPrecision(12)) : typed) as number;
}

export function linesOf(text: string): string[] | undefined {
  const lines = text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  return lines.length > 0 ? lines : undefined;
}

/** The scenario with the draft as its exercise, or a refusal that says what is missing. */
export function finished(scenario: AnyScenario, exercise: Exercise): AnyScenario {
  if (exercise.task.trim() === "") throw new InputError("Write the task first.");
  const plain = setPaths(scenario, {
    sweep: null,
    expect: null,
    "figure.control": null,
    "figure.claims": null,
    "figure.source": null,
    "figure.fullSize": null,
  });
  const whole = checkScenario({
    ...plain,
    exercise: { ...withoutBlanks(exercise), key: withoutBlanks(exercise.key ?? {}) } as Exercise,
  });
  checkExercise(whole);
  return whole;
}

function withoutBlanks<T extends object>(fields: T): Partial<T> {
  const isBlank = (value: unknown): boolean =>
    value === undefined ||
    value === "" ||
    (typeof value === "object" && Object.values(value ?? {}).every(isBlank));
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => !isBlank(value)),
  ) as Partial<T>;
}
