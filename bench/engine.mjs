// Delivered packets per CPU second: the wasm engine, ns-2 and ns-3 on the same workloads.

import { readdirSync, readFileSync } from "node:fs";
import { cwndlab } from "../scripts/lib/library.mjs";
import { isAvailable, runPeer } from "./peers.mjs";

/** @typedef {import("../web/index.ts").Scenario} Scenario */

/** Ours and ns-2 take turns, so that a slow spell of the machine falls on both. */
const ROUNDS = 5;
/** About as long as one run of ns-2, so that both have the same chance of a quiet spell. */
const OUR_RUNS_PER_ROUND = 10;
const FOLDER = new URL("workloads/", import.meta.url);

/** @param {{ flows: { deliveredPackets: number }[] }} result */
function delivered({ flows }) {
  return flows.reduce((sum, flow) => sum + flow.deliveredPackets, 0);
}

/**
 * The process has started already. The time of all its threads counts, the compiler's too.
 * @param {Scenario} scenario
 */
async function ourSpeed(scenario) {
  let best = 0;
  for (let run = 0; run < OUR_RUNS_PER_ROUND; run++) {
    const before = process.cpuUsage();
    const result = await cwndlab.run(scenario);
    const { user, system } = process.cpuUsage(before);
    best = Math.max(best, delivered(result) / ((user + system) / 1e6));
  }
  return best;
}

/**
 * A peer's start-up is what the same scenario costs when it lasts a millisecond.
 * @param {import("./peers.mjs").Peer} peer
 * @param {Scenario} scenario
 */
function peerSpeed(peer, scenario) {
  const startUp = runPeer(peer, { ...scenario, durationS: 0.001 });
  const result = startUp && runPeer(peer, scenario);
  return result ? delivered(result) / (result.userCpuS - startUp.userCpuS) : 0;
}

const has = { ns2: isAvailable("ns2"), ns3: isAvailable("ns3") };
/** @type {Record<string, Record<string, number | undefined>>} */
const table = {};
for (const file of readdirSync(FOLDER)) {
  const scenario = JSON.parse(readFileSync(new URL(file, FOLDER), "utf8"));
  let [ours, ns2] = [0, 0];
  for (let round = 0; round < ROUNDS; round++) {
    ours = Math.max(ours, await ourSpeed(scenario));
    if (has.ns2) ns2 = Math.max(ns2, peerSpeed("ns2", scenario));
  }
  const ns3 = has.ns3 ? peerSpeed("ns3", scenario) : 0;
  /** @param {number} value */
  const round = (value) => Number(value.toPrecision(3));
  table[file] = {
    cwndlab: round(ours),
    ...(ns2 > 0 && { "ns-2": round(ns2), "× ns-2": round(ours / ns2) }),
    ...(ns3 > 0 && { "ns-3": round(ns3), "× ns-3": round(ours / ns3) }),
  };
}
console.log(
  `Delivered packets per CPU second, without start-up (best of ${ROUNDS} rounds; ns-3 once)`,
);
console.table(table);
