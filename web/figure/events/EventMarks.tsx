import { groups } from "d3";
import { type ReactElement, useRef, useState } from "react";
import { mergeProps, useMove } from "react-aria";
import { Button } from "react-aria-components";
import { timeDecimals } from "../../sim/format.ts";
import { clampTo, lengthOf } from "../../sim/spans.ts";
import type { Scenario, Span } from "../../sim/types.ts";
import { typedNumber } from "../controls/typed-number.ts";
import { useEdits } from "../editor.ts";
import { percentOf } from "../playback/time-slider.ts";
import { Sheet } from "../widgets/overlays.tsx";
import { Problem } from "../widgets/Problem.tsx";
import { TextEntry } from "../widgets/TextEntry.tsx";
import { describeEvent } from "./describe-event.ts";
import { EventRow } from "./EventRow.tsx";
import { eventRemoved, eventsMoved } from "./event-changes.ts";

/** More than this would be a smear. */
const MOST_MARKS = 100;
const MOST_LISTED = 8;
const PIXELS_PER_KEY = 8;

interface EventMarksProps {
  scenario: Scenario;
  view: Span;
}

/** A diamond for each moment that has events. It can be dragged, or pressed to edit them. */
export function EventMarks({ scenario, view }: EventMarksProps): ReactElement[] {
  // The one being dragged keeps its own events as it passes over others.
  const [held, setHeld] = useState<number[]>([]);
  const events = (scenario.events ?? []).map(({ atS }, index) => ({ atS, index }));
  const inView = events.filter(({ atS }) => view.fromS <= atS && atS <= view.toS);
  return groups(inView, ({ atS, index }) => (held.includes(index) ? "held" : atS))
    .slice(0, MOST_MARKS)
    .map(([, moment]) => {
      const indices = moment.map(({ index }) => index);
      return <Mark key={indices[0]} {...{ scenario, view, indices }} onHold={setHeld} />;
    });
}

interface MarkProps extends EventMarksProps {
  indices: number[];
  onHold(indices: number[]): void;
}

function Mark({ scenario, view, indices, onHold }: MarkProps): ReactElement {
  const edits = useEdits();
  const mark = useRef<HTMLButtonElement>(null);
  const draggedS = useRef<number>(undefined);
  const [isOpen, setOpen] = useState(false);
  const events = indices.flatMap((index) => scenario.events?.[index] ?? []);
  const atS = events[0]?.atS ?? 0;
  const lines = events.slice(0, MOST_LISTED).map((event) => describeEvent(scenario, event));
  const remove = (): boolean => edits.set(eventRemoved(scenario, ...indices));

  const { moveProps } = useMove({
    onMoveStart() {
      draggedS.current = atS;
      onHold(indices);
    },
    onMove({ deltaX, pointerType }) {
      const pixels = deltaX * (pointerType === "keyboard" ? PIXELS_PER_KEY : 1);
      const width = mark.current?.parentElement?.clientWidth ?? 1;
      draggedS.current = (draggedS.current ?? atS) + (pixels / width) * lengthOf(view);
      const roundedS = Number(draggedS.current.toFixed(timeDecimals(lengthOf(view))));
      edits.preview(eventsMoved(scenario, indices, clampTo(view, roundedS)));
    },
    onMoveEnd({ pointerType }) {
      if (pointerType === "keyboard") draggedS.current = undefined;
      edits.commit();
      onHold([]);
    },
  });
  const pressProps = {
    onPointerDown() {
      draggedS.current = undefined;
    },
    onClick: () => setOpen(draggedS.current === undefined),
    onKeyDown: ({ key }: { key: string }) => ["Delete", "Backspace"].includes(key) && remove(),
  };

  return (
    <>
      <button
        {...mergeProps(moveProps, pressProps)}
        ref={mark}
        type="button"
        className="event-mark"
        aria-label={`Event at ${atS} s: ${lines.join("; ")}`}
        title={`${atS} s: ${lines.join("; ")}`}
        style={{ left: percentOf(view, atS) }}
      />
      <Sheet
        triggerRef={mark}
        placement="top"
        isOpen={isOpen}
        onOpenChange={setOpen}
        className="event-form"
        aria-label={`Event at ${atS} s`}
      >
        {indices.slice(0, MOST_LISTED).map((index) => (
          <EventRow key={index} {...{ scenario, index }} onChange={edits.set} />
        ))}
        <div className="event-row">
          At
          <TextEntry
            kind="number"
            label="Time"
            unit="s"
            value={String(atS)}
            onEnter={(text) =>
              edits.set(eventsMoved(scenario, indices, typedNumber(text, "s") as number))
            }
          />
        </div>
        <Button className="button outlined" onPress={remove}>
          Remove
        </Button>
        <Problem text={edits.error} />
      </Sheet>
    </>
  );
}
