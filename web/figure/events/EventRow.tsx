import type { ReactElement } from "react";
import { locate } from "../../sim/schema.ts";
import type { Changes, Scenario } from "../../sim/types.ts";
import { typedNumber } from "../controls/typed-number.ts";
import { TextEntry } from "../widgets/TextEntry.tsx";
import { describeEvent, describePath } from "./describe-event.ts";

interface EventRowProps {
  scenario: Scenario;
  index: number;
  onChange(changes: Changes): void;
}

/** An event in words. One that sets a number can have it typed anew. */
export function EventRow({ scenario, index, onChange }: EventRowProps): ReactElement | null {
  const { events = [] } = scenario;
  const event = events[index];
  if (!event) return null;
  if (typeof event.to !== "number") return <p>{describeEvent(scenario, event)}</p>;
  const label = describePath(scenario, event.set);
  const unit = locate(scenario, event.set)?.field["x-unit"] ?? "";
  const enter = (text: string): void =>
    onChange({ events: events.with(index, { ...event, to: typedNumber(text, unit) }) });
  return (
    <div className="event-row">
      {label}
      <TextEntry kind="number" {...{ label, unit }} value={String(event.to)} onEnter={enter} />
    </div>
  );
}
