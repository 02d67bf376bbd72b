// What we get, in a claim's own words.

import { InputError } from "./input-error.ts";
import { describeFigure } from "./result-figures.ts";
import type { Results } from "./run-sweep.ts";
import { estimateOf } from "./statistics.ts";
import { type Grid, pointsWhere, runOf } from "./sweep.ts";
import type { Claim } from "./types.ts";

export const VERDICT_LABELS: Record<Claim["verdict"], string> = {
  yes: "Reproduces",
  setting: "Depends on a setting",
  partly: "In part",
  no: "Does not reproduce",
};

const MOST_POINTS_SHOWN = 12;

/** Nothing, if an edit has taken away the points that the claim is about. */
export function oursOf({ ours, where }: Claim, grid: Grid, results: Results): string | undefined {
  try {
    const points = pointsWhere(grid, where).slice(0, MOST_POINTS_SHOWN);
    return ours.replace(/\{([^{}]+)\}/g, (_, name: string) => {
      const { show } = describeFigure(name);
      const values = points.map((point) =>
        results[runOf(grid, point)]
          ? show(estimateOf(grid, results, point, name)?.mean ?? null)
          : "…",
      );
      // A unit is written once, at the end.
      return values
        .map((value, at) => (at < values.length - 1 ? value.replace(/ .*/, "") : value))
        .join(" / ");
    });
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
