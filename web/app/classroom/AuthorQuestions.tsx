import { Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { IconButton } from "../../figure/widgets/IconButton.tsx";
import type { Choice } from "../../sim/schema.ts";
import type { Answer, Question } from "../../sim/types.ts";
import { AddButton, type AuthorProps, Box, Pick } from "./AuthorFields.tsx";
import { inputChoices, resultChoices } from "./AuthorGoals.tsx";
import { linesOf, numberOrText, revise } from "./draft.ts";

const BY_HAND = "by hand";
const MARKINGS: Choice[] = [
  { id: BY_HAND, label: "I mark it by hand" },
  { id: "is", label: "It must be these words, or this choice" },
  { id: "number", label: "It must be near this number" },
  { id: "of", label: "It must be near a figure of the student's run" },
];

export function AuthorQuestions({ scenario, exercise }: AuthorProps): ReactElement {
  const questions = exercise.questions ?? [];
  const add = (): void => {
    const id = String(Math.max(0, ...questions.map(({ id }) => Number(id) || 0)) + 1);
    revise((it) => Object.assign(it, { questions: [...questions, { id, ask: "" }] }));
  };
  return (
    <section aria-label="Questions">
      <h3>Questions</h3>
      {questions.map((question, at) => (
        <QuestionForm key={question.id} {...{ scenario, exercise, question, at }} />
      ))}
      <AddButton onPress={add}>Add a question</AddButton>
    </section>
  );
}

function QuestionForm({
  scenario,
  exercise,
  question,
  at,
}: AuthorProps & { question: Question; at: number }): ReactElement {
  const { id, ask, choices, marks } = question;
  const answer = new Map(Object.entries(exercise.key?.answers ?? {})).get(id);
  const marking =
    MARKINGS.find((it) => answer && it.id in answer)?.id ?? (answer ? "number" : BY_HAND);
  const set = (fields: Partial<Question>): void =>
    revise((it) => Object.assign(it.questions?.[at] ?? {}, fields));
  const setAnswer = (to: Answer | undefined): void =>
    revise((it) => {
      const others = Object.entries(it.key?.answers ?? {}).filter(([other]) => other !== id);
      it.key = { ...it.key, answers: Object.fromEntries(to ? [...others, [id, to]] : others) };
    });
  const remove = (): void => {
    setAnswer(undefined);
    revise((it) => it.questions?.splice(at, 1));
  };
  const named = [
    ...(exercise.hidden ?? []),
    ...(exercise.unlocked ?? []),
    ...(exercise.perStudent ?? []).map(({ set }) => set),
  ];
  const figures = [...inputChoices(scenario, named), ...resultChoices(scenario)];
  const firsts: Record<string, Answer> = {
    is: { is: choices?.[0] ?? "" },
    number: { number: undefined },
    of: { of: figures[0]?.id },
  };
  return (
    <fieldset className="author-item" aria-label={`Question ${at + 1}`}>
      <Box
        label="Question"
        placeholder="The question, in Markdown"
        isBare
        rows={2}
        value={ask}
        onChange={(ask) => set({ ask })}
      />
      <IconButton label={`Remove question ${at + 1}`} icon={Trash2} onPress={remove} />
      <Box
        label="Choices, one to a line, if it has any"
        rows={2}
        value={choices?.join("\n")}
        onChange={(text) => set({ choices: linesOf(text) })}
      />
      <Pick
        label="Marking"
        choices={MARKINGS}
        value={marking}
        onChange={(how) => setAnswer(firsts[how])}
      />
      {marking === "is" &&
        (choices ? (
          <Pick
            label="Answer"
            choices={choices.map((id) => ({ id, label: id }))}
            value={answer?.is ?? ""}
            onChange={(is) => setAnswer({ is })}
          />
        ) : (
          <Box label="Answer" value={answer?.is} onChange={(is) => setAnswer({ is })} />
        ))}
      {marking === "of" && (
        <Pick
          label="Answer"
          choices={figures}
          value={answer?.of ?? ""}
          onChange={(of) => setAnswer({ ...answer, of })}
        />
      )}
      <div key={marking} className="author-pair">
        {marking === "number" && (
          <Box
            label="Answer"
            value={answer?.number}
            onChange={(text) => setAnswer({ ...answer, number: numberOrText(text) })}
          />
        )}
        {(marking === "number" || marking === "of") && (
          <Box
            label="Within (%)"
            placeholder="5"
            value={answer?.within && Number((100 * answer.within).toPrecision(12))}
            onChange={(text) => setAnswer({ ...answer, within: numberOrText(text, 100) })}
          />
        )}
        <Box
          label="Marks"
          placeholder="1"
          value={marks}
          onChange={(text) => set({ marks: numberOrText(text) })}
        />
      </div>
    </fieldset>
  );
}
