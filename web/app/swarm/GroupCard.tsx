import { Trash2 } from "lucide-react";
import { type CSSProperties, memo, type ReactElement } from "react";
import { Field } from "../../figure/controls/Field.tsx";
import { FieldList, More } from "../../figure/controls/FieldList.tsx";
import { useRefusal, useValue } from "../../figure/editor.ts";
import { useColours } from "../../figure/theme.ts";
import { IconButton } from "../../figure/widgets/IconButton.tsx";
import { Problem } from "../../figure/widgets/Problem.tsx";
import { TextEntry } from "../../figure/widgets/TextEntry.tsx";
import { useLab } from "../lab-context.ts";
import { ScriptControls } from "../script/ScriptControls.tsx";
import { removeGroup, renameGroup } from "./swarm-edits.ts";

interface GroupCardProps {
  id: string;
  index: number;
  isOnlyGroup: boolean;
}

export const GroupCard = memo(function GroupCard({
  id,
  index,
  isOnlyGroup,
}: GroupCardProps): ReactElement {
  const { store, editWholeRun } = useLab().swarm;
  const [nameProblem, tryName] = useRefusal();
  const rename = (name: string): void => {
    const { committed, replace } = store.getState();
    tryName(() => replace(renameGroup(committed, id, name)));
  };
  const [group, controller] = [`swarm.groups.${id}`, `swarm.groups.${id}.controller`];
  const isScript = useValue(`${controller}.kind`) === "script";
  return (
    <section
      className="flow-card"
      aria-label={`Group ${id}`}
      style={{ "--tint": useColours()(index) } as CSSProperties}
    >
      <header>
        <TextEntry label="Name" value={id} onEnter={rename} />
        <IconButton
          label={`Remove ${id}`}
          icon={Trash2}
          isDisabled={isOnlyGroup}
          onPress={() => editWholeRun((scenario) => removeGroup(scenario, id))}
        />
      </header>
      <Problem text={nameProblem} />
      <Field path={controller} />
      <FieldList of={controller} which="common" />
      {isScript && <ScriptControls path={controller} />}
      <More about={id}>
        <FieldList of={group} which="advanced" except={["id"]} />
        <FieldList of={controller} which="advanced" />
      </More>
    </section>
  );
});
