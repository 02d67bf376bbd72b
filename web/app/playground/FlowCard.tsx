import { ChevronsDownUp, ChevronsUpDown, CircleStop, Copy, Trash2 } from "lucide-react";
import { type CSSProperties, memo, type ReactElement, useState } from "react";
import { TargetFit } from "../../figure/controls/BufferField.tsx";
import { FieldList, More } from "../../figure/controls/FieldList.tsx";
import { LatecomerFix } from "../../figure/controls/LatecomerFix.tsx";
import { FIX_FIELDS } from "../../figure/controls/latecomer-fixes.ts";
import { refusalOf, useValue } from "../../figure/editor.ts";
import { useColours } from "../../figure/theme.ts";
import { Dropdown } from "../../figure/widgets/Dropdown.tsx";
import { IconButton } from "../../figure/widgets/IconButton.tsx";
import { Problem } from "../../figure/widgets/Problem.tsx";
import { TextEntry } from "../../figure/widgets/TextEntry.tsx";
import { CONTROLLERS } from "../../sim/schema.ts";
import type { Controller } from "../../sim/types.ts";
import { usePlayground, useScenarioState } from "./context.ts";
import { editFrom } from "./edits.ts";
import {
  changeController,
  controllerLike,
  copyFlow,
  removeFlow,
  renameFlow,
  stopFlow,
} from "./flow-edits.ts";

type Kind = Controller["kind"];

interface FlowCardProps {
  id: string;
  index: number;
  startsOpen: boolean;
  isOnlyFlow: boolean;
}

export const FlowCard = memo(function FlowCard(props: FlowCardProps): ReactElement {
  const { id, index, startsOpen, isOnlyFlow } = props;
  const { store, edit } = usePlayground();
  const fromPlayhead = useScenarioState((state) => state.editsFromPlayhead);
  const kind = useValue<Kind>(`flows.${id}.controller.kind`);
  const [chosenOpen, setOpen] = useState<boolean>();
  const [nameProblem, setNameProblem] = useState<string>();
  const isOpen = chosenOpen ?? startsOpen;

  const rename = (name: string): void => {
    const { committed, replace } = store.getState();
    setNameProblem(refusalOf(() => replace(renameFlow(committed, id, name))));
  };
  const setKind = (kind: Kind): void =>
    edit((scenario, atS) =>
      atS === undefined
        ? changeController(scenario, id, kind)
        : editFrom(scenario, { [`flows.${id}.controller`]: controllerLike(scenario, kind) }, atS),
    );
  const remove = (): void =>
    edit((scenario, atS) =>
      atS === undefined ? removeFlow(scenario, id) : stopFlow(scenario, id, atS),
    );

  const tint = { "--tint": useColours()(index) } as CSSProperties;
  return (
    <section className="flow-card" aria-label={`Flow ${id}`} style={tint}>
      <header>
        <TextEntry label="Name" value={id} onEnter={rename} />
        <Dropdown
          label="Controller"
          variant="quiet"
          choices={CONTROLLERS}
          value={kind}
          onChange={setKind}
        />
        <IconButton
          label={`Copy ${id}`}
          icon={Copy}
          onPress={() => edit((scenario, atS) => copyFlow(scenario, id, atS))}
        />
        <IconButton
          label={`${fromPlayhead ? "Stop" : "Remove"} ${id}`}
          icon={fromPlayhead ? CircleStop : Trash2}
          isDisabled={isOnlyFlow && !fromPlayhead}
          onPress={remove}
        />
        <IconButton
          label={`${isOpen ? "Hide" : "Show"} the settings of ${id}`}
          icon={isOpen ? ChevronsDownUp : ChevronsUpDown}
          onPress={() => setOpen(!isOpen)}
        />
      </header>
      <Problem text={nameProblem} />
      {isOpen && <FlowSettings id={id} kind={kind} />}
    </section>
  );
});

function FlowSettings({ id, kind }: { id: string; kind: Kind }): ReactElement {
  const [flow, controller] = [`flows.${id}`, `flows.${id}.controller`];
  const hasFixes = kind === "ledbat";
  return (
    <>
      <FieldList of={flow} which="common" />
      <FieldList of={controller} which="common" />
      <TargetFit controller={controller} />
      {hasFixes && <LatecomerFix id={id} />}
      <More about={id}>
        <FieldList of={controller} which="advanced" except={hasFixes ? FIX_FIELDS : []} />
        <FieldList of={flow} which="advanced" except={["id"]} />
      </More>
    </>
  );
}
