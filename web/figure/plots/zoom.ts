import { timeDecimals } from "../../sim/format.ts";
import { clampTo, lengthOf } from "../../sim/spans.ts";
import type { Changes, Span } from "../../sim/types.ts";

/** About eight packets at 10 Gbps. */
export const SHORTEST_VIEW_S = 1e-5;

/** Stretches the view by a factor, keeping one moment where it is on the screen. */
export function scaled(view: Span, factor: number, aboutS: number): Span {
  const stretch = Math.max(factor, SHORTEST_VIEW_S / lengthOf(view));
  const fromS = aboutS - (aboutS - view.fromS) * stretch;
  return { fromS, toS: fromS + lengthOf(view) * stretch };
}

export function shifted({ fromS, toS }: Span, byS: number): Span {
  return { fromS: fromS + byS, toS: toS + byS };
}

/** The changes that show a stretch, slid to lie within the run. */
export function viewChanges(view: Span, durationS: number): Changes {
  const lengthS = Math.max(lengthOf(view), SHORTEST_VIEW_S);
  if (lengthS >= durationS) return { "figure.fromS": null, "figure.toS": null };
  const fromS = clampTo({ fromS: 0, toS: durationS - lengthS }, view.fromS);
  const round = (seconds: number): number => Number(seconds.toFixed(timeDecimals(lengthS) + 1));
  return {
    "figure.fromS": round(fromS),
    "figure.toS": Math.min(round(fromS + lengthS), durationS),
  };
}
