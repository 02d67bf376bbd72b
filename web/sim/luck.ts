// "Is this luck?": the same scenario over many seeds, with its RTTs spread by a packet's time.
// That is enough to undo a phase effect, and too little to matter in any other way.

import { extent } from "d3";
import { linkPacketTimeMs } from "./buffer.ts";
import { setPaths } from "./engine.ts";
import { describeFigure, type FigureInfo } from "./result-figures.ts";
import type { Sample } from "./statistics.ts";
import type { Changes, Scenario } from "./types.ts";

export const LUCK_SEEDS = 20;
const MOST_FLOWS = 6;

/** Of the slower link, if there are two. */
export function rttSpreadMs(scenario: Scenario): number {
  const links = [scenario.link, scenario.reverseLink ?? scenario.link];
  return Number(Math.max(...links.map((link) => linkPacketTimeMs(scenario, link))).toPrecision(3));
}

/** A flow that has a wider spread keeps it. */
export function spreadRtts(scenario: Scenario): Changes {
  const spreadMs = rttSpreadMs(scenario);
  const narrower = scenario.flows.filter((flow) => (flow.rttSpreadMs ?? 0) < spreadMs);
  return Object.fromEntries(narrower.map(({ id }) => [`flows.${id}.rttSpreadMs`, spreadMs]));
}

export function luckSweep(scenario: Scenario): Scenario {
  return setPaths(scenario, { ...spreadRtts(scenario), sweep: { repeats: LUCK_SEEDS } });
}

/** The figures that the page shows of one run. */
export function luckFigures({ flows, reverseLink }: Scenario): FigureInfo[] {
  const ofFlows = flows.slice(0, MOST_FLOWS).flatMap(({ id, count, probe, sizePackets }) => {
    if (typeof count === "number") return flows.length > 1 ? [`groups.${id}.share`] : [];
    if (probe) return [`flows.${id}.p95OneWayDelayMs`];
    if (sizePackets) return [`flows.${id}.meanCompletionS`];
    return [`flows.${id}.${reverseLink || flows.length === 1 ? "throughputMbps" : "share"}`];
  });
  const ofLink = ["fairness", "utilization", "meanQueueDelayMs", "lossRate"];
  return [...ofFlows, ...ofLink, ...(reverseLink ? ["reverse.meanQueueDelayMs"] : [])].map(
    describeFigure,
  );
}

export function rangeOf(samples: Sample[]): [number, number] | undefined {
  const [least, greatest] = extent(samples, ({ value }) => value);
  return least === undefined ? undefined : [least, greatest as number];
}

/** Enough to change a conclusion: a tenth of the whole, or a quarter of an amount that is not tiny. */
export function isWide({ name, unit }: FigureInfo, [least, greatest]: [number, number]): boolean {
  const width = greatest - least;
  if (/utilization|fairness|share/.test(name)) return width > 0.1;
  return width > greatest / 4 && width > ({ ms: 5, "%": 0.01 }[unit] ?? 0.1);
}
