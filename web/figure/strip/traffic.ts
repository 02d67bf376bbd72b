// What the strip shows at one moment, worked out from the series alone, so it scrubs both ways.

import { sum } from "d3";
import { bucketAt, mapColumn, valueIn } from "../../plot/chart.ts";
import type { Ink } from "../../plot/palette.ts";
import { runningTotals } from "../../plot/rates.ts";
import { packetTimeMs } from "../../sim/buffer.ts";
import type { FlowSeries, Series } from "../../sim/types.ts";

const MOST_WIRES = 4;
/** A flow that has the whole link has this many dots on its wire. */
const DOTS_AT_FULL_RATE = 12;

/** One flow, or all those for which there is no room. */
export interface Wire {
  name: string;
  ink: Ink;
  flows: FlowSeries[];
  /** Packets delivered before each bucket. */
  delivered: Float64Array;
}

export function wiresOf({ flows, filled }: Series): Wire[] {
  const wire = (name: string, ink: Ink, flows: FlowSeries[]): Wire => {
    const counts = flows.reduce<Float32Array>(
      (total, flow) =>
        mapColumn(total, (packets, at) => packets + valueIn(flow.deliveredPackets, at)),
      new Float32Array(filled),
    );
    return { name, ink, flows, delivered: runningTotals(counts) };
  };
  const own = flows.length <= MOST_WIRES ? flows : flows.slice(0, MOST_WIRES - 1);
  const rest = flows.slice(own.length);
  return [
    ...own.map((flow, index) => wire(flow.id, index, [flow])),
    ...(rest.length > 0 ? [wire(`${rest.length} more`, "neutral", rest)] : []),
  ];
}

export function queuedPackets({ flows }: Wire, bucket: number): number {
  return sum(flows, (flow) => valueIn(flow.queuePackets, bucket));
}

/** How far along its wire each dot is, from 0 to 1. A dot stands for an equal number of packets. */
export function dotsOn(wire: Wire, series: Series, timeS: number, travelS: number): number[] {
  const last = bucketAt(series, timeS);
  const packetS = packetTimeMs(series.packetBytes, valueIn(series.rateMbps, 0)) / 1e3;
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
