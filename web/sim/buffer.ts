// The buffer in each of its three units.

import { locate } from "./schema.ts";
import { traceMbps } from "./trace.ts";
import type { Link, LinkName, Scenario } from "./types.ts";

export const BUFFER_UNITS = ["bufferPackets", "bufferMs", "bufferBdp"] as const;
export type BufferUnit = (typeof BUFFER_UNITS)[number];

export function statedBufferUnit(link: Link | null | undefined): BufferUnit {
  return BUFFER_UNITS.find((unit) => typeof link?.[unit] === "number") ?? "bufferPackets";
}

/** The size of the buffer that the engine builds, which holds a whole number of packets. */
export function bufferSizes(
  scenario: Scenario,
  name: LinkName = "link",
): Record<BufferUnit, number> {
  const { flows } = scenario;
  const link = scenario[name] ?? scenario.link;
  const perMs = 1 / linkPacketTimeMs(scenario, link);
  const perBdp = perMs * Math.max(...flows.map((flow) => flow.rttMs));
  const unit = statedBufferUnit(link);
  const perUnit = { bufferPackets: 1, bufferMs: perMs, bufferBdp: perBdp }[unit];
  const packets = Math.round((link[unit] ?? 0) * perUnit);
  return { bufferPackets: packets, bufferMs: packets / perMs, bufferBdp: packets / perBdp };
}

/** For a recorded link, at its mean rate. */
export function linkPacketTimeMs(scenario: Scenario, link: Link): number {
  const rateMbps = link.traceMs ? traceMbps(link.traceMs) : link.rateMbps;
  return packetTimeMs(Number(locate(scenario, "packetBytes")?.value), rateMbps);
}

/** How long a link takes to send one packet. */
export function packetTimeMs(packetBytes: number, rateMbps: number): number {
  return (packetBytes * 8) / (rateMbps * 1e3);
}
