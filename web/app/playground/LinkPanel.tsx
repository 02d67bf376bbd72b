import { ChevronDown, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "react-aria-components";
import { BufferField, BufferUnits } from "../../figure/controls/BufferField.tsx";
import { Field } from "../../figure/controls/Field.tsx";
import { FieldList, More } from "../../figure/controls/FieldList.tsx";
import { useEdits } from "../../figure/editor.ts";
import { ChoiceMenu } from "../../figure/widgets/ChoiceMenu.tsx";
import { IconButton } from "../../figure/widgets/IconButton.tsx";
import { MenuTrigger } from "../../figure/widgets/overlays.tsx";
import { setPaths } from "../../sim/engine.ts";
import { formatPercent } from "../../sim/format.ts";
import { choicesOf, locate } from "../../sim/schema.ts";
import type { LinkName, Scenario } from "../../sim/types.ts";
import { usePlayground, useScenarioState } from "./context.ts";
import { NEW_REVERSE_LINK } from "./edits.ts";
import { removeReverseLink } from "./flow-edits.ts";
import { LINK_PRESETS, withLinkPreset } from "./link-presets.ts";
import { TraceControl } from "./TraceControl.tsx";

export function LinkPanel({ name }: { name: LinkName }): ReactElement | null {
  const { editWholeRun } = usePlayground();
  const exists = useScenarioState(({ shown }) => Boolean(shown[name]));
  const hasReverse = useScenarioState(({ shown }) => Boolean(shown.reverseLink));
  const hasTrace = useScenarioState(({ shown }) => Boolean(shown[name]?.traceMs));
  if (!exists) return null;
  const title = name === "link" ? "Link" : "Reverse link";
  return (
    <section className="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {name === "link" ? (
          <LinkPresets />
        ) : (
          <IconButton
            label="Remove the reverse link"
            icon={Trash2}
            onPress={() => editWholeRun(removeReverseLink)}
          />
        )}
      </header>
      {hasTrace ? <TraceControl name={name} /> : <Field path={`${name}.rateMbps`} />}
      <BufferField link={name} />
      <div className="panel-foot">
        <BufferUnits link={name} />
        <More about={`the ${title.toLowerCase()}`}>
          <Field path={`${name}.queue`} />
          <FieldList of={`${name}.queue`} which="common" />
          <FieldList of={`${name}.queue`} which="advanced" />
          <FieldList of={name} which="advanced" />
          {!hasTrace && <TraceControl name={name} />}
          {!hasReverse && (
            <div className="field">
              <span>Way back</span>
              <Button className="button outlined" onPress={() => editWholeRun(addReverseLink)}>
                Add a reverse link
              </Button>
            </div>
          )}
        </More>
      </div>
      <LinkNote name={name} />
    </section>
  );
}

/** What would otherwise hide under More. */
function LinkNote({ name }: { name: LinkName }): ReactElement | null {
  const note = useScenarioState(({ shown }) => {
    const { queue, lossRate } = shown[name] ?? {};
    const label = queue?.kind !== "droptail" && queue && kindLabel(shown, `${name}.queue`);
    return [
      label && `The queue is ${label}${queue.ecn ? ", with ECN" : ""}.`,
      lossRate && `Loses ${formatPercent(lossRate)} at random.`,
    ]
      .filter(Boolean)
      .join(" ");
  });
  const lacksEcnFlow = useScenarioState(
    ({ shown }) =>
      shown[name]?.queue?.ecn &&
      !shown.flows.some((flow) => flow.ecn || flow.controller.kind === "dctcp"),
  );
  const edits = useEdits();
  return note ? (
    <p className="note">
      {note}
      {lacksEcnFlow && (
        <>
          {" No flow uses it yet. "}
          <Button className="text-button" onPress={() => edits.set({ "flows.*.ecn": true })}>
            Use ECN in all flows
          </Button>
        </>
      )}
    </p>
  ) : null;
}

function kindLabel(scenario: Scenario, path: string): string | undefined {
  const found = locate(scenario, path);
  const kind = (found?.value as { kind?: string } | undefined)?.kind;
  return found && choicesOf(found.field).find(({ id }) => id === kind)?.label;
}

function addReverseLink(scenario: Scenario): Scenario {
  return setPaths(scenario, { reverseLink: NEW_REVERSE_LINK });
}

function LinkPresets(): ReactElement {
  const { editWholeRun } = usePlayground();
  const pick = (id: string): void => {
    const preset = LINK_PRESETS.find((preset) => preset.id === id);
    if (preset) editWholeRun((scenario) => withLinkPreset(scenario, preset));
  };
  return (
    <MenuTrigger>
      <Button className="button quiet">
        Typical links
        <ChevronDown aria-hidden />
      </Button>
      <ChoiceMenu choices={LINK_PRESETS} onPick={pick} />
    </MenuTrigger>
  );
}
