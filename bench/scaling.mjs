// How a run's cost grows with its flows and with its duration. Each is a ratio within one process.

import { median, range } from "d3";
import { cwndlab } from "../scripts/lib/library.mjs";

const ROUNDS = 7;

/**
 * Flows with RTTs from 20 to 120 ms, on a link that gives each of a thousand about 1 Mbps.
 * @param {number} count
 * @param {number} durationS
 * @returns {import("../web/index.ts").Scenario}
 */
const crowd = (count, durationS) => ({
  durationS,
  link: { rateMbps: 1000, bufferPackets: 2000 },
  flows: [
    {
      id: "tcp",
      count,
      rttMs: 20,
      rttSpreadMs: 100,
      startSpreadS: 1,
      controller: { kind: "newreno" },
    },
  ],
});

/** @param {import("../web/index.ts").Scenario} scenario */
async function costOf(scenario) {
  const before = process.cpuUsage();
  const { flows } = await cwndlab.run(scenario);
  const { user, system } = process.cpuUsage(before);
  const packets = flows.reduce((sum, flow) => sum + flow.deliveredPackets, 0);
  return { cpuS: (user + system) / 1e6, packets, megabytes: process.memoryUsage().external / 1e6 };
}

/**
 * The two take turns, so that a slow spell of the machine falls on both.
 * @param {import("../web/index.ts").Scenario} small
 * @param {import("../web/index.ts").Scenario} large
 */
async function pairs(small, large) {
  const all = [];
  for (const _ of range(ROUNDS))
    all.push({ small: await costOf(small), large: await costOf(large) });
  return all;
}

/** @param {number | undefined} value */
const shown = (value) => Number(value?.toPrecision(3));

const byDuration = await pairs(crowd(20, 10), crowd(20, 100));
const byFlows = await pairs(crowd(2, 20), crowd(1000, 20));
console.log(`How the cost grows (medians of ${ROUNDS} pairs)`);
console.table({
  "10 times the duration: packets": shown(
    median(byDuration, ({ small, large }) => large.packets / small.packets),
  ),
  "10 times the duration: time": shown(
    median(byDuration, ({ small, large }) => large.cpuS / small.cpuS),
  ),
  // The wasm's memory never shrinks, so only the first pair can show it grow.
  "10 times the duration: memory": shown(
    byDuration.map(({ small, large }) => large.megabytes / small.megabytes)[0],
  ),
  "1,000 flows against 2: time for a packet": shown(
    median(
      byFlows,
      ({ small, large }) => large.cpuS / large.packets / (small.cpuS / small.packets),
    ),
  ),
});
