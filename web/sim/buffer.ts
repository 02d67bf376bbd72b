// The buffer in each of its three units.

import { locate } from "./schema.ts";
import type { Link, Scenario } from "./types.ts";

export const BUFFER_UNITS = ["bufferPackets", "bufferMs", "bufferBdp"] as const;
export type BufferUnit = (typeof BUFFER_UNITS)[number];

export function statedBufferUnit(link: Link): BufferUnit {
  return BUFFER_UNITS.find((unit) => typeof link[unit] === "number") ?? "bufferPackets";
}

/** The size of the buffer that the engine builds, which holds a whole number of packets. */
export function bufferSizes(scenario: Scenario): Record<BufferUnit, number> {
  const { link, flows } = scenario;
  const perMs = 1 / packetTimeMs(Number(locate(scenario, "packetBytes")?.value), link.rateMbps);
  const perBdp = perMs * Math.max(...flows.map((flow) => flow.rttMs));
  const unit = statedBufferUnit(link);
  const perUnit = { bufferPackets: 1, bufferMs: perMs, bufferBdp: perBdp }[unit];
  const packets = Math.round((link[unit] ?? 0) * perUnit);
  return { bufferPackets: packets, bufferMs: packets / perMs, bufferBdp: packets / perBdp };
}

/** How long a link takes to send one packet. */
export function packetTimeMs(packetBytes: number, rateMbps: number): number {
  return (packetBytes * 8) / (rateMbps * 1e3);
}
