import { X } from "lucide-react";
import type { ReactElement } from "react";
import { useShallow } from "zustand/react/shallow";
import { describeEvent } from "../../figure/describe-event.ts";
import { IconButton } from "../../figure/widgets/IconButton.tsx";
import { usePlayground, useScenarioState } from "./context.ts";
import { removeEvent } from "./edits.ts";

const MOST_LISTED = 100;

export function EventsPanel(): ReactElement | null {
  const { editWholeRun } = usePlayground();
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
              onPress={() => editWholeRun((scenario) => removeEvent(scenario, index))}
            />
          </li>
        ))}
      </ul>
      {count > lines.length && <p className="note">and {count - lines.length} more</p>}
    </section>
  );
}
