// One window against another: the plane of Chiu and Jain (1989).

import { range, scaleLinear } from "d3";
import type { Series, Span } from "../sim/types.ts";
import { bucketAt, peakOf, type Trace, valueIn } from "./chart.ts";
import { capacities, windowedParties } from "./charts/window-sum.ts";
import { lineOf } from "./parties.ts";

export interface PhaseDrawing {
  across: Trace;
  up: Trace;
  ticks: { value: number; at: number }[];
  /** The line on which the two windows just fill the path, and the one on which they overflow. */
  sums: { name: string; at: number }[];
  /** The trajectory up to a moment, and where it ends. */
  until(seconds: number): { path: string; x: number; y: number };
}

/** Of the first two parties, or of a lone group's first two copies, in a square of this size. */
export function drawPhase(series: Series, span: Span, size: number): PhaseDrawing | undefined {
  const parties = windowedParties(series);
  const [first, second] = parties;
  const copies = first?.flows.map((flow) => ({ ...first, name: flow.id, flows: [flow] })) ?? [];
  const [across, up] = (second ? parties : copies)
    .slice(0, 2)
    .map((party) => lineOf(party, (flow) => flow.windowPackets.mean));
  if (!across || !up) return undefined;

  const [from, to] = [bucketAt(series, span.fromS), bucketAt(series, span.toS)];
  const peak = (column: Float32Array): number => peakOf(column.subarray(from, to + 1));
  const scale = scaleLinear(
    [0, Math.max(peak(across.values), peak(up.values)) * 1.05 || 1],
    [0, size],
  );
  const points = range(from, to + 1).map((bucket) => ({
    x: scale(valueIn(across.values, bucket) || 0),
    y: size - scale(valueIn(up.values, bucket) || 0),
  }));
  const texts = points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`);
  const [path, full] = capacities(series, parties);
  const isPair =
    series.flows.filter((flow) => flow.direction === "forward" && !flow.isProbe).length === 2;
  return {
    across,
    up,
    ticks: scale.ticks(4).map((value) => ({ value, at: scale(value) })),
    sums: isPair
      ? [
          { name: "path", at: scale(peak(path)) },
          { name: "full", at: scale(peak(full)) },
        ]
      : [],
    until(seconds) {
      const last = Math.max(0, Math.min(bucketAt(series, seconds), to) - from);
      return { path: `M${texts.slice(0, last + 1).join(" ")}`, x: 0, y: size, ...points[last] };
    },
  };
}
