import { Command } from "commander";
import { grade, type Threads, toCsv } from "../../node.ts";
import { checkExercise } from "../../sim/exercise/check.ts";
import { naming, readArgument, readText } from "../input.ts";
import { jobsOption } from "../options.ts";

export const command = new Command("grade")
  .description("mark a class's links, and write the marks as CSV")
  .argument("<exercise>", "the exercise's file, with its key")
  .argument("<handins>", "a CSV with a row for each student, and the link in any column")
  .addOption(jobsOption())
  .action(async (file: string, handIns: string, options: Threads) => {
    const exercise = await readArgument(file);
    await naming(file, async () => checkExercise(exercise));
    const marks = await naming(handIns, async () =>
      grade(exercise, await readText(handIns), options),
    );
    process.stdout.write(toCsv(marks));
    const count = (status: string): number =>
      marks.students.filter((it) => it.status === status).length;
    console.error(
      `${count("marked")} marked, ${count("check")} to check, ${count("not marked")} not marked`,
    );
  });
