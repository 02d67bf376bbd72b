import { type ReactElement, useId } from "react";
import type { Question } from "../../sim/types.ts";
import { useWorkbench, useWorkbenchState } from "../workbench/context.ts";
import { updateAttempt } from "./attempt.ts";
import { Prose } from "./Prose.tsx";

const MOST_CHARACTERS = 10_000;

export function QuestionBox({
  question: { id, ask, choices },
}: {
  question: Question;
}): ReactElement {
  const { store } = useWorkbench();
  const label = useId();
  const given = useWorkbenchState(({ committed }) => {
    const answers = committed.exercise?.attempt?.answers ?? {};
    return Object.hasOwn(answers, id) ? answers[id] : "";
  });
  const answer = (text: string): void =>
    updateAttempt(store, {
      answers: { ...store.getState().committed.exercise?.attempt?.answers, [id]: text },
    });
  return (
    <fieldset className="question" aria-labelledby={label}>
      <div id={label}>
        <Prose text={ask} />
      </div>
      {choices ? (
        choices.map((choice, index) => (
          <label key={index} className="pick">
            <input
              type="radio"
              name={label}
              checked={choice === given}
              onChange={() => answer(choice)}
            />
            {choice}
          </label>
        ))
      ) : (
        <textarea
          className="box"
          aria-labelledby={label}
          rows={2}
          maxLength={MOST_CHARACTERS}
          defaultValue={given}
          data-typing="true"
          onChange={({ target }) => answer(target.value)}
        />
      )}
    </fieldset>
  );
}
