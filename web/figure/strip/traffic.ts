// What the strip shows at one moment, worked out from the series alone, so it scrubs both ways.

import { sum } from "d3";
import { bucketAt, valueIn } from "../../plot/chart.ts";
import {
  bytesAt,
  leftOver,
  linkOf,
  type Party,
  partiesOf,
  queuedAt,
  totalOf,
} from "../../plot/parties.ts";
import { runningTotals } from "../../plot/rates.ts";
import { packetTimeMs } from "../../sim/buffer.ts";
import type { Series } from "../../sim/types.ts";

const MOST_WIRES = 4;
/** A flow that has the whole link has this many dots on its wire. */
const DOTS_AT_FULL_RATE = 12;

export interface Wire extends Party {
  /** Packets delivered before each bucket, counted at the scenario's size. */
  delivered: Float64Array;
}

export function wiresOf({ flows, filled, packetBytes }: Series): Wire[] {
  const parties = partiesOf(flows);
  const own = parties.length <= MOST_WIRES ? parties : parties.slice(0, MOST_WIRES - 1);
  const rest = parties.slice(own.length).flatMap((party) => party.flows);
  return [...own, ...(rest.length > 0 ? [leftOver(rest)] : [])].map((party) => {
    const counts = totalOf(
      party,
      (flow) => flow.deliveredPackets,
      (flow) => flow.packetBytes / packetBytes,
    );
    return { ...party, delivered: runningTotals(counts.subarray(0, filled)) };
  });
}

export function queuedPackets({ flows }: Wire, bucket: number): number {
  return sum(flows, (flow) => valueIn(queuedAt(flow, "forward"), bucket));
}

export function queueDelayMs(series: Series, bucket: number): number {
  const bytes = sum(
    series.flows,
    (flow) => valueIn(queuedAt(flow, "forward"), bucket) * bytesAt(series, flow, "forward"),
  );
  return packetTimeMs(bytes, valueIn(linkOf(series).rateMbps, bucket));
}

/** How far along its wire each dot is, from 0 to 1. A dot stands for an equal number of packets. */
export function dotsOn(wire: Wire, series: Series, timeS: number, travelS: number): number[] {
  const last = bucketAt(series, timeS);
  const packetS = packetTimeMs(series.packetBytes, valueIn(linkOf(series).rateMbps, 0)) / 1e3;
  const packetsPerDot = Math.max(1, travelS / packetS / DOTS_AT_FULL_RATE);
  const dots: number[] = [];
  for (let bucket = bucketAt(series, timeS - travelS); bucket <= last; bucket++) {
    const before = (wire.delivered[bucket] ?? 0) / packetsPerDot;
    const after = (wire.delivered[bucket + 1] ?? 0) / packetsPerDot;
    for (let dot = Math.floor(before) + 1; dot <= after && dots.length < 100; dot++) {
      const leftS = series.fromS + (bucket + (dot - before) / (after - before)) * series.bucketS;
      const along = (timeS - leftS) / travelS;
      if (along >= 0 && along <= 1) dots.push(along);
    }
  }
  return dots;
}

/** Whether it lost a packet in the stretch that ends at this moment. */
export function hasDropped(wire: Wire, series: Series, timeS: number, withinS: number): boolean {
  const [first, last] = [bucketAt(series, timeS - withinS), bucketAt(series, timeS)];
  return wire.flows.some((flow) => flow.droppedPackets.subarray(first, last + 1).some(Boolean));
}
