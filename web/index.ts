// The library, for Node and for bundlers.

import { toUint8Array } from "js-base64";
import { checkScenario, loadEngine, runToEnd } from "./sim/engine.ts";
import { judge, type Verdict } from "./sim/expectations.ts";
import wasmDataUrl from "./sim/generated/engine_bg.wasm?inline";
import { readScenario, toLink } from "./sim/link.ts";
import type { Result, Scenario } from "./sim/types.ts";

export type { Verdict } from "./sim/expectations.ts";
export { InputError } from "./sim/input-error.ts";
export { parseTrace } from "./sim/trace.ts";
export type { Controller, Flow, FlowResult, Link, Result, Scenario } from "./sim/types.ts";

/** A scenario, the text of a scenario file, or a share URL. */
export type ScenarioSource = Scenario | string;

export interface Report {
  /** Every band of the scenario's `expect` holds. */
  holds: boolean;
  verdicts: Verdict[];
  result: Result;
}

let engine: Promise<void> | undefined;

/** The scenario, checked. Like the other functions, it rejects bad input with an `InputError`. */
export async function read(source: ScenarioSource): Promise<Scenario> {
  engine ??= loadEngine(new Uint8Array(toUint8Array(wasmDataUrl.replace(/^.*?,/, ""))));
  await engine;
  return typeof source === "string" ? readScenario(source) : checkScenario(source);
}

/** Simulates on the calling thread. */
export async function run(source: ScenarioSource): Promise<Result> {
  return runToEnd(await read(source));
}

/** Runs the scenario, and holds the result against its `expect`. */
export async function check(source: ScenarioSource): Promise<Report> {
  const scenario = await read(source);
  const result = runToEnd(scenario);
  const verdicts = judge(scenario, result);
  return { holds: verdicts.every((verdict) => verdict.holds), verdicts, result };
}

/** The share URL that opens the scenario in the playground at `base`, or else the local one. */
export async function link(source: ScenarioSource, base?: string): Promise<string> {
  return toLink(await read(source), base);
}
