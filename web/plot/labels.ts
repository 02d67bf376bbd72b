import { bucketAt, type Chart, isRunning, valueIn } from "./chart.ts";
import type { Drawing } from "./draw.ts";
import type { Ink } from "./palette.ts";

/**
 * Moves labels apart as little as it can, keeping their order, within 0 to `height`.
 * Returns none if they cannot all fit.
 */
export function spreadLabels<T extends { y: number }>(
  labels: T[],
  gap: number,
  height: number,
): T[] {
  if (labels.length * gap > height) return [];
  const placed = labels.map((label) => ({ ...label })).sort((a, b) => a.y - b.y);
  let limit = gap / 2;
  for (const label of placed) {
    label.y = Math.max(label.y, limit);
    limit = label.y + gap;
  }
  limit = height - gap / 2;
  for (const label of placed.toReversed()) {
    label.y = Math.min(label.y, limit);
    limit = label.y - gap;
  }
  return placed;
}

export interface TracePoint {
  name: string;
  ink: Ink;
  /** The trace's top. */
  y: number;
  /** Halfway up a stacked trace, and otherwise the same. */
  middleY: number;
}

/** Where the traces that are running stand at one moment. */
export function tracePoints(chart: Chart, drawing: Drawing, seconds: number): TracePoint[] {
  const bucket = bucketAt(chart.series, seconds);
  return chart.traces.flatMap(({ name, ink, heights, floor = heights }) => {
    const [top, bottom] = [valueIn(heights, bucket), valueIn(floor, bucket)];
    const flow = ink === "neutral" ? undefined : chart.series.flows[ink];
    if (Number.isNaN(top) || (flow && !isRunning(flow, bucket))) return [];
    return [{ name, ink, y: drawing.y(top), middleY: drawing.y((top + bottom) / 2) }];
  });
}
