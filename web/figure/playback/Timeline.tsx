import { range } from "d3";
import { memo, type ReactElement } from "react";
import { Slider, SliderTrack } from "react-aria-components";
import { useStore } from "zustand";
import { inkOf } from "../../plot/palette.ts";
import { formatTime } from "../../sim/format.ts";
import { lengthOf } from "../../sim/spans.ts";
import type { Scenario, Span } from "../../sim/types.ts";
import { AddEvent } from "../events/AddEvent.tsx";
import { EventMarks } from "../events/EventMarks.tsx";
import { useColours } from "../theme.ts";
import { Thumb } from "../widgets/Thumb.tsx";
import type { Player } from "./player.ts";
import { Ticks } from "./Ticks.tsx";
import { fromStep, percentOf, TIME_STEPS, toStep } from "./time-slider.ts";

/** More than this would be a smear. */
const MOST_MARKS = 200;

interface TimelineProps {
  scenario: Scenario;
  view: Span;
  player: Player;
}

/** The plots' time axis, which is also the scrubber. Starts, stops and events sit on it. */
export function Timeline({ scenario, view, player }: TimelineProps): ReactElement {
  return (
    <div className="timeline on-time-axis">
      <Scrubber player={player} />
      <Marks scenario={scenario} view={view} />
      <EventMarks scenario={scenario} view={view} />
      <Ticks view={view} />
      <AddEvent player={player} />
    </div>
  );
}

const Scrubber = memo(function Scrubber({ player }: { player: Player }): ReactElement {
  const span = useStore(player, (state) => state.span);
  const timeS = useStore(player, (state) => state.timeS);
  return (
    <Slider
      aria-label="Time"
      className="scrubber"
      maxValue={TIME_STEPS}
      value={toStep(span, timeS)}
      onChange={(step) => {
        player.pause();
        player.seek(fromStep(span, step));
      }}
    >
      <SliderTrack className="slider-track">
        <div className="slider-fill" style={{ width: percentOf(span, timeS) }} />
        <Thumb valueText={formatTime(timeS, lengthOf(span))} />
      </SliderTrack>
    </Slider>
  );
});

function Marks({ scenario, view }: Omit<TimelineProps, "player">): ReactElement {
  const colourOf = useColours();
  const marks = scenario.flows
    .flatMap(({ id, startS, stopS, count, staggerS = 0 }, index) => {
      const color = colourOf(inkOf(index, scenario.flows.length));
      return [
        ...range(staggerS > 0 ? (count ?? 1) : 1).map((copy) => ({
          kind: "start",
          atS: (startS ?? 0) + copy * staggerS,
          text: `${copy > 0 ? `${id}-${copy + 1}` : id} starts`,
          color,
        })),
        { kind: "stop", atS: stopS ?? Number.NaN, text: `${id} stops`, color },
      ];
    })
    .map((mark, key) => ({ ...mark, key }))
    .filter(({ atS }) => view.fromS <= atS && atS <= view.toS);
  return (
    <div className="timeline-marks">
      {marks.slice(0, MOST_MARKS).map(({ key, kind, atS, text, color }) => (
        <span
          key={key}
          className="timeline-mark"
          data-kind={kind}
          title={`${atS} s: ${text}`}
          style={{ left: percentOf(view, atS), color }}
        />
      ))}
    </div>
  );
}
