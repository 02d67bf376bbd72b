import { bucketAt, type Chart, valueIn } from "./chart.ts";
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
  const asked = bucketAt(chart.series, seconds);
  return chart.traces.flatMap(({ name, ink, values, heights }) => {
    let bucket = asked;
    while (bucket >= 0 && Number.isNaN(valueIn(values, bucket))) bucket--;
    const atS = seconds - (asked - bucket) * chart.series.bucketS;
    return bucket < 0 ? [] : [{ name, ink, atS, y: drawing.y(valueIn(heights, bucket)) }];
  });
}
