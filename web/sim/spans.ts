import type { Scenario, Span } from "./types.ts";

/** The window that the results cover. */
export function measureSpan({ measure, flows, durationS }: Scenario): Span {
  const lastStart = Math.max(...flows.map((flow) => flow.startS ?? 0));
  const from = measure?.fromS ?? 0;
  return { fromS: from === "lastStart" ? lastStart : from, toS: measure?.toS ?? durationS };
}

/** The stretch that the plots show. */
export function viewSpan({ figure, durationS }: Scenario): Span {
  return { fromS: figure?.fromS ?? 0, toS: figure?.toS ?? durationS };
}

export function lengthOf({ fromS, toS }: Span): number {
  return toS - fromS;
}

export function clampTo({ fromS, toS }: Span, seconds: number): number {
  return Math.min(Math.max(seconds, fromS), toS);
}
