// What a swarm costs in the wasm engine. No peer simulator runs one, so the dumbbell's `paper`
// workload, run before and after, shows how fast the machine was.

import { readFileSync } from "node:fs";
import { median, range } from "d3";
import { cwndlab } from "../scripts/lib/library.mjs";

const YARDSTICK = JSON.parse(
  readFileSync(new URL("workloads/paper.json", import.meta.url), "utf8"),
);
const SIZES = [
  { leechers: 30, fileMegabytes: 10, rounds: 7 },
  { leechers: 100, fileMegabytes: 100, rounds: 1 },
];

/**
 * The median CPU time of all the process's threads, and the last result.
 * @template T
 * @param {number} rounds
 * @param {() => Promise<T>} job
 */
async function timed(rounds, job) {
  const samples = [];
  for (const _ of range(rounds)) {
    const before = process.cpuUsage();
    const result = await job();
    const { user, system } = process.cpuUsage(before);
    samples.push({ result, cpuS: (user + system) / 1e6 });
  }
  return {
    result: /** @type {T} */ (samples.at(-1)?.result),
    cpuS: median(samples, ({ cpuS }) => cpuS) ?? 0,
  };
}

const yardstickMs = async () =>
  Math.round(1e3 * (await timed(9, () => cwndlab.run(YARDSTICK))).cpuS);

/** @type {Record<string, object>} */
const table = {};
for (const { rounds, ...size } of SIZES) {
  /** @type {import("../web/index.ts").SwarmScenario} */
  const scenario = {
    swarm: {
      ...size,
      departure: "random-stay",
      groups: [
        { id: "tcp", controller: { kind: "newreno" } },
        { id: "ledbat", controller: { kind: "ledbat" } },
      ],
    },
  };
  const before = await yardstickMs();
  const { result, cpuS } = await timed(rounds, () => cwndlab.run(scenario));
  table[`${size.leechers} leechers, ${size.fileMegabytes} MB`] = {
    packets: result.packets,
    "CPU s": Number(cpuS.toPrecision(3)),
    "packets a second": Number((result.packets / cpuS).toPrecision(3)),
    "process's peak, MB": Math.round(process.resourceUsage().maxRSS / 1024),
    "paper, ms": `${before} and ${await yardstickMs()}`,
  };
}
console.log(
  "A mixed swarm with a random stay. Packets are those that leave an uplink, ACKs included",
);
console.table(table);
