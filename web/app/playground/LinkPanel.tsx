import { ChevronDown, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { Button, FileTrigger, MenuTrigger } from "react-aria-components";
import { BufferField, BufferUnits } from "../../figure/controls/BufferField.tsx";
import { Field } from "../../figure/controls/Field.tsx";
import { FieldList, More } from "../../figure/controls/FieldList.tsx";
import { ChoiceMenu } from "../../figure/widgets/ChoiceMenu.tsx";
import { IconButton } from "../../figure/widgets/IconButton.tsx";
import { setPaths } from "../../sim/engine.ts";
import { formatPercent, formatQuantity } from "../../sim/format.ts";
import { messageOf } from "../../sim/input-error.ts";
import { choicesOf, locate } from "../../sim/schema.ts";
import { parseTrace, traceMbps, withTrace } from "../../sim/trace.ts";
import type { LinkName, Scenario } from "../../sim/types.ts";
import { readText } from "../sharing/read-text.ts";
import { usePlayground, useScenarioState } from "./context.ts";
import { removeReverseLink } from "./flow-edits.ts";
import { LINK_PRESETS, withLinkPreset } from "./link-presets.ts";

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
      {hasTrace ? <Trace name={name} /> : <Field path={`${name}.rateMbps`} />}
      <BufferField link={name} />
      <div className="panel-foot">
        <BufferUnits link={name} />
        <More about={`the ${title.toLowerCase()}`}>
          <Field path={`${name}.queue`} />
          <FieldList of={`${name}.queue`} which="common" />
          <FieldList of={`${name}.queue`} which="advanced" />
          <FieldList of={name} which="advanced" />
          {!hasTrace && <Trace name={name} />}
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
      label && `${label}${queue.ecn ? " with ECN" : ""}.`,
      lossRate && `Loses ${formatPercent(lossRate)} at random.`,
    ]
      .filter(Boolean)
      .join(" ");
  });
  return note ? <p className="note">{note}</p> : null;
}

function kindLabel(scenario: Scenario, path: string): string | undefined {
  const found = locate(scenario, path);
  const kind = (found?.value as { kind?: string } | undefined)?.kind;
  return found && choicesOf(found.field).find(({ id }) => id === kind)?.label;
}

function addReverseLink(scenario: Scenario): Scenario {
  return setPaths(scenario, { reverseLink: { rateMbps: 1, bufferPackets: 50 } });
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

function Trace({ name }: { name: LinkName }): ReactElement {
  const { store, editWholeRun } = usePlayground();
  const summary = useScenarioState(({ shown }) => {
    const times = shown[name]?.traceMs;
    const length = formatQuantity((times?.at(-1) ?? 0) / 1e3, "s");
    return times && `${formatQuantity(traceMbps(times), "Mbps")} over ${length}`;
  });
  async function open(file: File | null | undefined): Promise<void> {
    if (!file) return;
    try {
      const times = parseTrace(await readText(file));
      editWholeRun((scenario) => withTrace(scenario, name, times));
    } catch (error) {
      store.setState({ notice: `${file.name} could not be opened. ${messageOf(error)}` });
    }
  }
  const remove = (): void =>
    editWholeRun((scenario) => setPaths(scenario, { [`${name}.traceMs`]: null }));
  return (
    <div className="field">
      <span>Trace</span>
      {summary ? (
        <Button
          className="button outlined"
          aria-label={`Remove the trace, ${summary}`}
          onPress={remove}
        >
          {summary}
          <Trash2 aria-hidden />
        </Button>
      ) : (
        <FileTrigger onSelect={(files) => open(files?.item(0))}>
          <Button className="button outlined">Choose a mahimahi file</Button>
        </FileTrigger>
      )}
    </div>
  );
}
