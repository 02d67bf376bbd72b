// The parts of a plot that follow the pointer and the playhead.

import { sum } from "d3";
import type { ReactElement } from "react";
import { useStore } from "zustand";
import { bucketAt, type Chart, valueIn } from "../../plot/chart.ts";
import { type Drawing, type Frame, xOf } from "../../plot/draw.ts";
import { spreadLabels } from "../../plot/labels.ts";
import { formatNumber } from "../../sim/format.ts";
import type { Player, PlayerState } from "../playback/player.ts";
import { useColours } from "../theme.ts";
import { LABEL_HEIGHT } from "./Guides.tsx";

const MOST_READINGS = 6;

/** Where the drawn part of the plots ends. */
function tipS({ hidesFuture, timeS, span }: PlayerState): number {
  return hidesFuture ? timeS : span.toS;
}

function readingS(state: PlayerState): number {
  return Math.min(state.cursorS ?? state.timeS, tipS(state));
}

/** Each trace's value under the pointer, or else at the playhead. */
export function Readout({ chart, player }: { chart: Chart; player: Player }): ReactElement | null {
  const colourOf = useColours();
  const bucket = useStore(player, (state) => bucketAt(chart.series, readingS(state)));
  if (chart.style === "packets") return null;
  const total = sum(chart.traces, ({ values }) => valueIn(values, bucket));
  return (
    <ul className="readout">
      {chart.traces.slice(0, MOST_READINGS).map(({ name, ink, values }) => (
        <li key={name}>
          <i className="swatch" style={{ color: colourOf(ink) }} />
          <span>{name}</span>
          <b>{formatReading(valueIn(values, bucket))}</b>
        </li>
      ))}
      {chart.style === "stack" && chart.traces.length > 1 && (
        <li>
          <span>total</span>
          <b>{formatReading(total)}</b>
        </li>
      )}
    </ul>
  );
}

function formatReading(value: number): string {
  return formatNumber(value < 1 ? Number(value.toFixed(2)) : value);
}

interface TraceLabelsProps {
  chart: Chart;
  drawing: Drawing;
  frame: Frame;
  player: Player;
}

/** Names at the tips of the lines, so that no flow is known by its colour alone. */
export function TraceLabels({ chart, drawing, frame, player }: TraceLabelsProps): ReactElement {
  const colourOf = useColours();
  const endS = useStore(player, tipS);
  const pointedS = useStore(player, (state) => state.cursorS && readingS(state));
  const pointsAt = (seconds: number) => {
    const bucket = bucketAt(chart.series, seconds);
    return chart.traces.flatMap(({ name, ink, heights, floor }) => {
      const top = valueIn(heights, bucket);
      const isAbsent = Number.isNaN(top) || (floor && !isRunning(chart, ink, bucket));
      const middle = floor ? (top + valueIn(floor, bucket)) / 2 : top;
      return isAbsent ? [] : [{ name, ink, y: drawing.y(middle), topY: drawing.y(top) }];
    });
  };
  const labels = spreadLabels(pointsAt(endS), LABEL_HEIGHT, frame.height);
  const dots = pointedS && chart.style !== "packets" ? pointsAt(pointedS) : [];
  return (
    <>
      {labels.map(({ name, ink, y }) => (
        <span
          key={name}
          className="trace-label"
          style={{ color: colourOf(ink), translate: `${xOf(frame, endS)}px ${y}px` }}
        >
          {name}
        </span>
      ))}
      {dots.slice(0, MOST_READINGS).map(({ name, ink, topY }) => (
        <i
          key={name}
          className="trace-dot"
          style={{ color: colourOf(ink), translate: `${xOf(frame, pointedS ?? 0)}px ${topY}px` }}
        />
      ))}
    </>
  );
}

function isRunning({ series }: Chart, flow: number | string, bucket: number): boolean {
  return !Number.isNaN(series.flows[Number(flow)]?.windowPackets.mean[bucket]);
}
