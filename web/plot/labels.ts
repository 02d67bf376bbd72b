import { bucketAt, type Chart, isRunning, valueIn } from "./chart.ts";
import type { Drawing } from "./draw.ts";
import type { Ink } from "./palette.ts";

const LABEL_HEIGHT = 14;
const LABEL_WIDTH = 50;

/** Labels that stand close enough, side to side, to touch are spread out together. */
export function arrangeLabels<T extends { x: number; y: number }>(
  labels: T[],
  height: number,
): T[] {
  const columns: T[][] = [];
  for (const label of labels.toSorted((a, b) => a.x - b.x)) {
    const column = columns.at(-1);
    if (column?.some(({ x }) => label.x - x < LABEL_WIDTH)) column.push(label);
    else columns.push([label]);
  }
  const room = Math.floor(height / LABEL_HEIGHT);
  return columns.flatMap((column) => spreadLabels(column.slice(0, room), LABEL_HEIGHT, height));
}

/** Moves labels apart, keeping their order, within 0 to `height`. */
export function spreadLabels<T extends { y: number }>(
  labels: T[],
  gap: number,
  height: number,
): T[] {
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
  /** The moment asked for, or the earlier one at which its flow stopped. */
  atS: number;
  y: number;
}

/** Where each trace that has begun stands at one moment. */
export function tracePoints(chart: Chart, drawing: Drawing, seconds: number): TracePoint[] {
  const { flows, bucketS } = chart.series;
  const asked = bucketAt(chart.series, seconds);
  return chart.traces.flatMap(({ name, ink, heights }) => {
    const flow = ink === "neutral" ? undefined : flows[ink];
    let bucket = asked;
    while (flow && bucket >= 0 && !isRunning(flow, bucket)) bucket--;
    const top = valueIn(heights, bucket);
    if (Number.isNaN(top)) return [];
    const atS = seconds - (asked - bucket) * bucketS;
    return [{ name, ink, atS, y: drawing.y(top) }];
  });
}
