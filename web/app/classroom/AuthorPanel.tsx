import { type ReactElement, useMemo } from "react";
import { Button } from "react-aria-components";
import { useStore } from "zustand";
import { Field } from "../../figure/controls/Field.tsx";
import { More } from "../../figure/controls/FieldList.tsx";
import { useRefusal } from "../../figure/editor.ts";
import { Problem } from "../../figure/widgets/Problem.tsx";
import { withoutKey } from "../../sim/exercise/key.ts";
import { formatScenario } from "../../sim/scenario-file.ts";
import type { AnyScenario, Exercise } from "../../sim/types.ts";
import { useLab } from "../lab-context.ts";
import { saveFile } from "../sharing/save.ts";
import { useWorkbenchState } from "../workbench/context.ts";
import { SidePanel } from "../workbench/SidePanel.tsx";
import { type AuthorProps, Box } from "./AuthorFields.tsx";
import { AuthorGoals } from "./AuthorGoals.tsx";
import { AuthorQuestions } from "./AuthorQuestions.tsx";
import { AuthorSettings } from "./AuthorSettings.tsx";
import { CopyLink } from "./CopyLink.tsx";
import { blank, draft, finished, linesOf, revise, takeUp } from "./draft.ts";
import "./classroom.css";
import "./author.css";

/** Writes an exercise on the scenario that is on show, which is the students' starting point. */
export function AuthorPanel(): ReactElement {
  const scenario = useWorkbenchState((state) => state.committed);
  const { exercise, edition } = useStore(draft);
  const startAfresh = (): void => {
    if (confirm("Clear this exercise, and start a new one?")) takeUp(blank());
  };
  return (
    <SidePanel
      title="Write an exercise"
      className="author"
      tools={
        exercise.task && (
          <Button className="button quiet" onPress={startAfresh}>
            Clear
          </Button>
        )
      }
    >
      <div key={edition} className="author-form">
        <section>
          <p className="note">Students start from the scenario as it is now.</p>
          <Field path="title" />
          <Field path="figure.caption" />
          <Box
            label="Task, in Markdown"
            rows={4}
            value={exercise.task}
            onChange={(task) => revise((it) => Object.assign(it, { task }))}
          />
        </section>
        <AuthorSettings {...{ scenario, exercise }} />
        <AuthorGoals {...{ scenario, exercise }} />
        <AuthorQuestions {...{ scenario, exercise }} />
        <Extras exercise={exercise} />
      </div>
      <Finish {...{ scenario, exercise }} />
    </SidePanel>
  );
}

function Extras({ exercise: { prediction, hint, key } }: { exercise: Exercise }): ReactElement {
  const predict = (fields: object): void =>
    revise((it) =>
      Object.assign(it, { prediction: { ask: "", choices: [], ...it.prediction, ...fields } }),
    );
  return (
    <More about="the exercise" label="A prediction, a hint and an explanation">
      <section>
        <Box
          label="Ask this before the run is shown"
          rows={2}
          value={prediction?.ask}
          onChange={(ask) => predict({ ask })}
        />
        <Box
          label="Its choices, one to a line"
          rows={3}
          value={prediction?.choices.join("\n")}
          onChange={(text) => predict({ choices: linesOf(text) ?? [] })}
        />
        <Box
          label="Hint"
          rows={2}
          value={hint}
          onChange={(hint) => revise((it) => Object.assign(it, { hint }))}
        />
        <Box
          label="Explanation, which stays in your file"
          rows={3}
          value={key?.explanation}
          onChange={(explanation) =>
            revise((it) => Object.assign(it, { key: { ...it.key, explanation } }))
          }
        />
      </section>
    </More>
  );
}

function Finish({ scenario, exercise }: AuthorProps): ReactElement {
  const lab = useLab();
  const [problem, attempt] = useRefusal();
  const version = useMemo(() => [scenario, exercise], [scenario, exercise]);
  const whole = (): AnyScenario => finished(scenario, exercise);
  const save = (): void => saveFile(scenario, "json", formatScenario(whole()), "-with-key");
  return (
    <footer>
      <CopyLink
        label="Copy the students' link"
        version={version}
        scenario={() => withoutKey(whole())}
        warnsIfLocal
      />
      <div className="author-pair">
        <Button className="button outlined" onPress={() => attempt(() => lab.open(whole()))}>
          Try it as a student
        </Button>
        <Button className="button outlined" onPress={() => attempt(save)}>
          Save it with the key
        </Button>
      </div>
      <Problem text={problem} />
      <p className="note">
        The link holds no key. Mark the class with <code>cwndlab grade FILE CLASS.csv</code>
      </p>
    </footer>
  );
}
