import { expect, test } from "vitest";
import { link, read, run } from "../web/index.ts";
import { setPaths } from "../web/sim/engine.ts";
import { checkExercise } from "../web/sim/exercise/check.ts";
import { judgeGoals } from "../web/sim/exercise/goals.ts";
import { refuseLocked } from "../web/sim/exercise/locks.ts";
import { filesIn, textOf } from "./scenarios.ts";

const meetsItsGoals = async (scenario) =>
  judgeGoals(scenario, await run(scenario)).every(({ holds }) => holds);

test.each(filesIn("public/lessons"))(
  "%s starts short of its goal, which its model answer meets",
  async (file) => {
    const lesson = await read(textOf(file));
    const { hint, key } = checkExercise(lesson);
    expect([hint, key.prediction, key.outcome, key.explanation].every(Boolean)).toBe(true);
    expect(await meetsItsGoals(lesson)).toBe(false);
    refuseLocked(lesson, key.solution);
    expect(await meetsItsGoals(setPaths(lesson, key.solution))).toBe(true);
    expect((await read(await link(lesson))).exercise).not.toHaveProperty("key");
  },
);
