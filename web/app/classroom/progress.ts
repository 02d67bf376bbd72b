// How far this browser has got with the lessons.

import { createStore } from "zustand";
import { persist } from "zustand/middleware";
import { setPaths } from "../../sim/engine.ts";
import { refusalOf } from "../../sim/input-error.ts";
import type { AnyScenario, Changes } from "../../sim/types.ts";
import { LESSONS, type Lesson } from "./lessons.ts";

export interface LessonProgress {
  isDone?: boolean;
  prediction?: string;
  /** The unlocked settings, as the student left them. */
  work?: Changes;
}

export const progress = createStore<{ lessons: Record<string, LessonProgress> }>()(
  persist(() => ({ lessons: {} }), { name: "cwndlab-lessons", version: 1 }),
);

export function recordProgress({ name }: Lesson, news: LessonProgress): void {
  // Another tab may have done another lesson.
  progress.persist?.rehydrate();
  progress.setState(({ lessons }) => ({
    lessons: { ...lessons, [name]: { ...lessons[name], ...news } },
  }));
}

/** Where the student left it. Work that no longer fits the lesson is passed over. */
export function resumedLesson(name: string): AnyScenario | undefined {
  let scenario: AnyScenario | undefined = LESSONS.find((lesson) => lesson.name === name)?.scenario;
  const { prediction, work = {} } = progress.getState().lessons[name] ?? {};
  refusalOf(() => {
    if (scenario && prediction)
      scenario = setPaths(scenario, work, { "exercise.attempt": { prediction } });
  });
  return scenario;
}
