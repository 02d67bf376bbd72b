// Holds a result against its scenario's `expect`.

import { InputError } from "./input-error.ts";
import type { Result, Scenario } from "./types.ts";

export interface Verdict {
  /** Such as `utilization` or `flows.first.share`. */
  figure: string;
  low: number;
  high: number;
  value: number | null;
  holds: boolean;
}

export function judge(scenario: Scenario, result: Result): Verdict[] {
  return Object.entries(scenario.expect ?? {}).map(([figure, band]) => {
    const [low, high] = band as [number, number];
    const value = figureOf(result, figure);
    return { figure, low, high, value, holds: value !== null && low <= value && value <= high };
  });
}

/** Follows a figure's name through the result. A flow is picked by its id. */
export function figureOf(result: Result, figure: string): number | null {
  const refuse = (problem: string, allowed: string[]): never => {
    const listed = allowed.slice(0, 20).join(", ");
    throw new InputError(`expect: ${JSON.stringify(figure)} ${problem}. Allowed: ${listed}`);
  };
  let value: unknown = result;
  for (const step of figure.split(".").map((name) => name.trim())) {
    const parts = partsOf(value);
    const part =
      parts.find(([name]) => name === step) ??
      parts.find(([name]) => name.toLowerCase() === step.toLowerCase()) ??
      refuse(`names ${JSON.stringify(step)}, which the result lacks`, namesOf(value));
    value = part[1];
  }
  return typeof value === "number" || value === null
    ? value
    : refuse(
        "is not one figure",
        namesOf(value).map((name) => `${figure}.${name}`),
      );
}

function partsOf(value: unknown): [string, unknown][] {
  if (Array.isArray(value)) return value.map((item: { id: string }) => [item.id, item]);
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).filter(([name]) => name !== "id");
}

function namesOf(value: unknown): string[] {
  const names = partsOf(value).map(([name]) => name);
  return names.length > 0 ? names : ["nothing further"];
}
