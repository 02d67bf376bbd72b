// Marks a class. The goals, the locks and the key are the lecturer's: a link gives only the
// student's settings and answers.

import { group, sum } from "d3";
import { messageOf } from "../input-error.ts";
import { fromLink } from "../link.ts";
import type { Runner } from "../run-sweep.ts";
import { sameJson } from "../same-json.ts";
import type { SweepTable } from "../sweep-table.ts";
import type { AnyResult, AnyScenario, Exercise } from "../types.ts";
import { markAnswer } from "./answers.ts";
import { checkExercise } from "./check.ts";
import { judgeGoal } from "./goals.ts";
import { type HandIn, parseHandIns } from "./hand-ins.ts";
import { withoutKey } from "./key.ts";
import { covers } from "./locks.ts";
import { settingsOf, showSetting } from "./settings.ts";
import { forStudent, nameKey } from "./student.ts";

const MOST_CHANGES_NAMED = 5;

export interface Mark {
  row: number;
  student: string;
  /** `check` asks for a look: a locked setting was changed, or the name or the link is in doubt. */
  status: "marked" | "check" | "not marked";
  marks: number;
  /** What the answers that are left for the lecturer are worth. */
  byHand: number;
  reasons: string[];
  /** By question. */
  answers: Record<string, string>;
}

export interface Marks extends SweepTable {
  outOf: number;
  students: Mark[];
}

export async function gradeWith(runner: Runner, given: AnyScenario, csv: string): Promise<Marks> {
  const exercise = checkExercise(given);
  const { identityColumns, handIns } = parseHandIns(csv);
  const roster = {
    byName: group(handIns, ({ name }) => nameKey(name)),
    byLink: group(handIns, ({ links }) => links[0]),
  };
  const students = await Promise.all(
    handIns.map(async (handIn) => {
      const mark: Mark = {
        row: handIn.row,
        student: handIn.name,
        status: "marked",
        marks: 0,
        byHand: 0,
        reasons: [],
        answers: {},
      };
      try {
        await fillIn(mark, handIn, { given, exercise, runner, ...roster });
        return mark;
      } catch (error) {
        return { ...mark, status: "not marked", reasons: [messageOf(error)] } satisfies Mark;
      }
    }),
  );
  const questions = exercise.questions ?? [];
  const outOf = goalMarks(exercise) + sum(questions, ({ marks }) => marks ?? 1);
  return {
    outOf,
    students,
    columns: [
      "row",
      "student",
      ...identityColumns,
      "status",
      "marks",
      "out of",
      "to mark by hand",
      "reasons",
      ...questions.map(({ id }) => `answer: ${id}`),
    ],
    rows: students.map(({ row, student, status, marks, byHand, reasons, answers }, at) => [
      row,
      student,
      ...(handIns[at]?.identity ?? []),
      status,
      marks,
      outOf,
      byHand,
      reasons.join(" "),
      ...questions.map(({ id }) => answers[id] ?? ""),
    ]),
  };
}

interface Class {
  given: AnyScenario;
  exercise: Exercise;
  runner: Runner;
  byName: Map<string, HandIn[]>;
  byLink: Map<string | undefined, HandIn[]>;
}

function goalMarks({ goals, key }: Exercise): number {
  return goals?.length ? (key?.goalMarks ?? goals.length) : 0;
}

async function fillIn(mark: Mark, handIn: HandIn, theClass: Class): Promise<void> {
  const { given, exercise, runner } = theClass;
  const [link, another] = handIn.links;
  if (!link) throw new Error("The row holds no cwndlab link.");
  if (another) throw new Error("The row holds different links. Leave the one to mark.");
  const handed = fromLink(link);
  if (sameJson(handed, withoutKey(given)))
    throw new Error("The link is the blank exercise, with no work in it.");
  const { student, answers } = handed.exercise?.attempt ?? {};
  const written = new Map(Object.entries(answers ?? {}));
  mark.student ||= student ?? "";
  mark.answers = Object.fromEntries(
    (exercise.questions ?? []).map(({ id }) => [id, written.get(id) ?? ""]),
  );
  const doubt = (reason: string): void => {
    mark.status = "check";
    mark.reasons.push(reason);
  };
  checkAuthorship(handIn, student ?? "", theClass, {
    doubt,
    remark: (reason) => mark.reasons.push(reason),
  });

  const own = forStudent(given, student ?? handIn.name);
  const changed = lockedChanges(own, handed);
  let result: AnyResult | undefined;
  if (changed.length > 0) {
    const more = changed.length > MOST_CHANGES_NAMED ? ", and more" : "";
    doubt(
      `No marks for the goals, as locked settings were changed: ${changed.slice(0, MOST_CHANGES_NAMED).join("; ")}${more}.`,
    );
  } else {
    result = await runner
      .run(handed)
      .catch((error) => void doubt(`The run failed: ${messageOf(error)}.`));
  }
  if (result) {
    const verdicts = (exercise.goals ?? []).map((goal) => judgeGoal(goal, handed, result));
    if (verdicts.every(({ holds }) => holds)) mark.marks += goalMarks(exercise);
    mark.reasons.push(
      ...verdicts.map(
        ({ holds, words, value }) => `${holds ? "Met" : "Missed"}: ${words} (${value}).`,
      ),
    );
  }

  const keys = new Map(Object.entries(exercise.key?.answers ?? {}));
  for (const { id, marks } of exercise.questions ?? []) {
    const { isRight, reason } = markAnswer(
      written.get(id) ?? "",
      keys.get(id),
      changed.length > 0 ? own : handed,
      result,
    );
    if (isRight) mark.marks += marks ?? 1;
    if (isRight === undefined) mark.byHand += marks ?? 1;
    mark.reasons.push(`Question ${id}: ${reason}.`);
  }
}

function checkAuthorship(
  handIn: HandIn,
  signed: string,
  theClass: Class,
  { doubt, remark }: Record<"doubt" | "remark", (reason: string) => unknown>,
): void {
  const { byName, byLink, exercise } = theClass;
  const isOwn = [handIn.name, ...handIn.identity].some((name) => nameKey(name) === nameKey(signed));
  const [owner] = signed && !isOwn ? (byName.get(nameKey(signed)) ?? []) : [];
  if (owner)
    throw new Error(`The link was made by ${JSON.stringify(signed)}, who is in row ${owner.row}.`);
  if (signed && handIn.name && handIn.isNamed && !isOwn) {
    const drawn = exercise.perStudent?.length ? ", and has that name's numbers" : "";
    doubt(`The link is signed ${JSON.stringify(signed)}${drawn}.`);
  }
  if (signed && !handIn.isNamed) remark(`Signed ${JSON.stringify(signed)}.`);
  const twin = byLink.get(handIn.links[0])?.find((other) => other !== handIn);
  if (twin) doubt(`Row ${twin.row} has the same link.`);
  const namesake =
    handIn.name && byName.get(nameKey(handIn.name))?.find((other) => other !== handIn);
  if (namesake) doubt(`Row ${namesake.row} has the same name.`);
}

/** In words. */
function lockedChanges(given: AnyScenario, handed: AnyScenario): string[] {
  const [before, after] = [given, handed].map(
    (it) => new Map(settingsOf(it).map((setting) => [setting.path, setting])),
  );
  return [...new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])])].flatMap((path) => {
    const [was, is] = [before?.get(path), after?.get(path)];
    const values = [was, is].map((it) => (sameJson(it?.value, []) ? null : (it?.value ?? null)));
    if (sameJson(values[0], values[1]) || covers(given.exercise?.unlocked, path)) return [];
    return [
      `${path} is ${showSetting(is?.field, is?.value)}, not ${showSetting(was?.field, was?.value)}`,
    ];
  });
}
