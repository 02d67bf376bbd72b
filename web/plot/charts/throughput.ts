import { packetTimeMs } from "../../sim/buffer.ts";
import type { Series } from "../../sim/types.ts";
import { type Chart, flowTrace, peakOf } from "../chart.ts";
import { smoothingBuckets, throughputMbps } from "../rates.ts";

/** From this many buckets to a packet, each packet can be seen. */
const BUCKETS_PER_VISIBLE_PACKET = 3;

export function throughputChart(series: Series): Chart {
  const packetS = packetTimeMs(series.packetBytes, peakOf(series.rateMbps)) / 1e3;
  if (packetS >= BUCKETS_PER_VISIBLE_PACKET * series.bucketS) return packetsChart(series);

  const buckets = smoothingBuckets(series);
  return {
    title: "Throughput",
    unit: "Mbps",
    series,
    style: "lines",
    traces: series.flows.map((flow, index) =>
      flowTrace(flow, index, throughputMbps(series, flow, buckets)),
    ),
    rules: [{ name: "link", role: "limit", values: series.rateMbps }],
  };
}

function packetsChart(series: Series): Chart {
  const ceiling = series.flows.length;
  const traces = series.flows.map((flow, index) => ({
    ...flowTrace(flow, index, flow.deliveredPackets),
    heights: new Float32Array(series.buckets).fill(ceiling - index - 0.5),
  }));
  const unit = "each packet as it reaches its receiver";
  return { title: "Throughput", unit, series, style: "packets", traces, rules: [], ceiling };
}
