import { DiamondPlus } from "lucide-react";
import { type FormEvent, memo, type ReactElement, useState } from "react";
import { Button, Input, Label, TextField } from "react-aria-components";
import { inForceAt } from "../../sim/engine.ts";
import { fieldsAt, locate } from "../../sim/schema.ts";
import type { Scenario } from "../../sim/types.ts";
import { typedNumber } from "../controls/typed-number.ts";
import { useEditorStore, useEdits } from "../editor.ts";
import { type Player, playheadS } from "../playback/player.ts";
import { Dropdown } from "../widgets/Dropdown.tsx";
import { IconButton } from "../widgets/IconButton.tsx";
import { DialogTrigger, Sheet } from "../widgets/overlays.tsx";
import { Problem } from "../widgets/Problem.tsx";
import { describePath } from "./describe-event.ts";
import { eventsAdded } from "./event-changes.ts";

const MOST_FLOWS_OFFERED = 20;

export const AddEvent = memo(function AddEvent({ player }: { player: Player }): ReactElement {
  return (
    <div className="add-event">
      <DialogTrigger>
        <IconButton label="Add an event" icon={DiamondPlus} />
        <Sheet placement="top end" aria-label="Add an event">
          {(close) => <EventForm player={player} onDone={close} />}
        </Sheet>
      </DialogTrigger>
    </div>
  );
});

function EventForm({ player, onDone }: { player: Player; onDone(): void }): ReactElement {
  const scenario = useEditorStore().getState().shown;
  const edits = useEdits();
  const [time, setTime] = useState(() => {
    const atS = playheadS(player);
    return String(atS < scenario.durationS ? atS : scenario.durationS / 2);
  });
  const [path, setPath] = useState("link.rateMbps");
  const [value, setValue] = useState("");
  const atS = typedNumber(time, "s");
  const before = locate(inForceAt(scenario, typeof atS === "number" ? atS : 0), path);
  const unit = before?.field["x-unit"] ?? "";

  const add = (event: FormEvent): void => {
    event.preventDefault();
    // A time that is not a number goes on as it is, for the engine to refuse.
    if (edits.set(eventsAdded(scenario, { [path]: typedNumber(value, unit) }, atS as number)))
      onDone();
  };
  const choices = changeablePaths(scenario).map((id) => ({
    id,
    label: describePath(scenario, id),
  }));
  return (
    <form className="event-form" onSubmit={add}>
      <Dropdown label="Setting" choices={choices} value={path} onChange={setPath} />
      <Box
        label="To"
        unit={unit}
        hint={`now ${before?.value ?? "off"}`}
        value={value}
        onChange={setValue}
      />
      <Box label="At" unit="s" value={time} onChange={setTime} />
      <Button type="submit" className="button primary">
        Add the event
      </Button>
      <Problem text={edits.error} />
    </form>
  );
}

interface BoxProps {
  label: string;
  unit: string;
  hint?: string;
  value: string;
  onChange(text: string): void;
}

function Box({ label, unit, hint, ...text }: BoxProps): ReactElement {
  return (
    <TextField className="entry" data-kind="number" {...text}>
      <Label>{label}</Label>
      <Input inputMode="decimal" placeholder={hint} />
      <span className="entry-unit">{unit}</span>
    </TextField>
  );
}

/** Every number that can change in mid-run. */
function changeablePaths(scenario: Scenario): string[] {
  const links = scenario.reverseLink ? ["link", "reverseLink"] : ["link"];
  const flows = scenario.flows.slice(0, MOST_FLOWS_OFFERED).map(({ id }) => `flows.${id}`);
  const holders = [
    ...links.flatMap((link) => [link, `${link}.queue`]),
    ...flows.flatMap((flow) => [`${flow}.controller`, flow]),
  ];
  return holders.flatMap((path) =>
    fieldsAt(scenario, path)
      .filter(
        ([name, field]) =>
          field["x-live"] && field["x-slider"] && !isUnusedUnit(scenario, `${path}.${name}`),
      )
      .map(([name]) => `${path}.${name}`),
  );
}

/** The buffer is offered only in the unit that it is stated in. */
function isUnusedUnit(scenario: Scenario, path: string): boolean {
  return /ink\.buffer\w+$/.test(path) && locate(scenario, path)?.value === null;
}
