import { type ReactElement, useMemo } from "react";
import { useStore } from "zustand";
import { valueIn } from "../../plot/chart.ts";
import { type Drawing, type Frame, xOf } from "../../plot/draw.ts";
import type { Series, Step } from "../../sim/types.ts";
import { type Player, revealedWidth } from "../playback/player.ts";
import { useAskedColour } from "./FlowChoice.tsx";
import { useInspection } from "./use-inspection.ts";
import "./why.css";

const PIXELS_PER_LETTER = 6.2;

interface Band {
  phase: Step["phase"];
  left: number;
  right: number;
}

interface PhaseBandsProps {
  series: Series;
  drawing: Drawing;
  frame: Frame;
  player: Player;
}

/** Behind the windows: the asked flow's phases, and a ring on the step that is being explained. */
export function PhaseBands({ series, drawing, frame, player }: PhaseBandsProps): ReactElement {
  const flow = useInspection((state) => state.flow);
  const step = useInspection((state) => state.findings?.step);
  const colour = useAskedColour(series);
  const bands = useMemo(() => {
    const all = bandsOf(series, flow, frame);
    return all.map((band) => (
      <g key={band.left} data-tone={band.phase.tone}>
        <rect x={band.left} width={Math.max(1, band.right - band.left)} height={frame.height} />
        {all.length > 1 &&
          band.right - band.left > PIXELS_PER_LETTER * band.phase.name.length + 6 && (
            <text x={band.left + 4} y={frame.height - 4}>
              {band.phase.name}
            </text>
          )}
      </g>
    ));
  }, [series, flow, frame]);
  const revealed = useStore(player, revealedWidth);
  const isInView = step && frame.span.fromS <= step.atS && step.atS <= frame.span.toS;
  return (
    <svg className="phase-bands" width={frame.width} height={frame.height} aria-hidden>
      <svg width={revealed} aria-hidden>
        {bands}
      </svg>
      {isInView && step.afterPackets !== null && (
        <circle
          cx={xOf(frame, step.atS)}
          cy={Math.max(0, drawing.y(step.afterPackets))}
          r={5}
          stroke={colour}
        />
      )}
    </svg>
  );
}

function bandsOf(
  { flows, phases, fromS, bucketS, filled }: Series,
  flow: number,
  frame: Frame,
): Band[] {
  const column = flows[flow]?.phase;
  const x = (bucket: number): number =>
    Math.min(Math.max(xOf(frame, fromS + bucket * bucketS), 0), frame.width);
  const bands: Band[] = [];
  for (let first = 0, end = 1; column && end <= filled; end++) {
    if (end < filled && Object.is(column[end], column[first])) continue;
    const phase = phases[valueIn(column, first)];
    if (phase && x(end) > x(first)) bands.push({ phase, left: x(first), right: x(end) });
    first = end;
  }
  return bands;
}

/** The names of the asked flow's phases, for bands too narrow to hold their own. */
export function PhaseKey({ series }: { series: Series }): ReactElement[] {
  const column = series.flows[useInspection((state) => state.flow)]?.phase;
  return [...new Set(column)].flatMap((place) => {
    const phase = series.phases[place];
    return phase && phase.tone !== "steady"
      ? [
          <span key={place} className="phase-chip plot-key" data-tone={phase.tone}>
            {phase.name}
          </span>,
        ]
      : [];
  });
}
