import { X } from "lucide-react";
import type { ReactElement } from "react";
import { useShallow } from "zustand/react/shallow";
import { useEdits } from "../../figure/editor.ts";
import { describeEvent } from "../../figure/events/describe-event.ts";
import { eventRemoved } from "../../figure/events/event-changes.ts";
import { IconButton } from "../../figure/widgets/IconButton.tsx";
import { usePlayground, useScenarioState } from "./context.ts";

const MOST_LISTED = 100;

export function EventsPanel(): ReactElement | null {
  const { store } = usePlayground();
  const edits = useEdits();
  const count = useScenarioState(({ scenario }) => scenario.events?.length ?? 0);
  const lines = useScenarioState(
    useShallow(({ scenario }) =>
      (scenario.events ?? []).slice(0, MOST_LISTED).map((event) => {
        const late = event.atS >= scenario.durationS ? " (after the end)" : "";
        return `${event.atS} s, ${describeEvent(scenario, event)}${late}`;
      }),
    ),
  );
  if (count === 0) return null;
  return (
    <section className="panel" aria-label="Events">
      <h2>Events</h2>
      <ul className="events">
        {lines.map((line, index) => (
          <li key={index}>
            <span>{line}</span>
            <IconButton
              label={`Remove the event at ${line}`}
              hint="Remove"
              icon={X}
              onPress={() => edits.set(eventRemoved(store.getState().committed, index))}
            />
          </li>
        ))}
      </ul>
      {count > lines.length && <p className="note">and {count - lines.length} more</p>}
    </section>
  );
}
