// A recorded link in mahimahi's format: on each line, the millisecond of one chance to deliver
// 1500 bytes.

import { setPaths } from "./engine.ts";
import { InputError } from "./input-error.ts";
import type { LinkName, Scenario } from "./types.ts";

/** Blank lines, and comments that begin with #, are passed over. */
export function parseTrace(text: string): number[] {
  const times: number[] = [];
  for (const [index, line] of text.split(/\r\n|\r|\n/).entries()) {
    const word = line.replace(/#.*/, "").trim();
    if (word === "") continue;
    const refuse = (problem: string): never => {
      throw new InputError(`line ${index + 1}: ${JSON.stringify(word.slice(0, 40))} ${problem}`);
    };
    if (!/^\d+$/.test(word)) refuse("is not a time. Allowed: one whole number of milliseconds");
    const last = times.at(-1) ?? 0;
    if (Number(word) < last) refuse(`goes back in time. Allowed: ${last} or later`);
    times.push(Number(word));
  }
  if (!times.at(-1)) throw new InputError("The trace has no length. Allowed: a last time above 0");
  return times;
}

export function traceMbps(timesMs: number[]): number {
  return (timesMs.length * 1500 * 8) / 1e3 / (timesMs.at(-1) ?? 1);
}

/** A reverse link that the scenario lacks is made like its link, with drop-tail and no loss. */
export function withTrace(scenario: Scenario, name: LinkName, traceMs: number[]): Scenario {
  const { queue, lossRate, ...likeTheLink } = scenario.link;
  return setPaths(scenario, { [name]: { ...(scenario[name] ?? likeTheLink), traceMs } });
}
