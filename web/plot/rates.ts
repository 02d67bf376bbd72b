// Throughput over time. Packets come in bursts a round trip apart, so counts need smoothing.

import { max, mean } from "d3";
import type { FlowSeries, Series } from "../sim/types.ts";
import { isRunning, mapColumn } from "./chart.ts";

/** The longest of the flows' mean RTTs. */
export function rttBuckets(series: Series): number {
  return (max(series.flows, (flow) => mean(flow.rttMs.mean)) ?? 0) / 1e3 / series.bucketS;
}

/** About two round trips, but never so much of the stretch that it hides the story. */
export function smoothingBuckets(series: Series): number {
  const wanted = 2 * rttBuckets(series);
  return Math.min(Math.max(wanted, series.buckets / 150), series.buckets / 12);
}

/** A triangular moving average of what was delivered. NaN while the flow is not running. */
export function throughputMbps(series: Series, flow: FlowSeries, buckets: number): Float32Array {
  const reach = Math.round(buckets / 2);
  const counts = flow.deliveredPackets.subarray(0, series.filled);
  const mbpsPerPacket = (series.packetBytes * 8) / 1e6 / series.bucketS;
  return mapColumn(movingMean(movingMean(counts, reach), reach), (packets, bucket) =>
    isRunning(flow, bucket) ? packets * mbpsPerPacket : Number.NaN,
  );
}

export function runningTotals(values: Float32Array): Float64Array {
  const totals = new Float64Array(values.length + 1);
  for (let at = 0; at < values.length; at++) {
    totals[at + 1] = (totals[at] as number) + (values[at] as number);
  }
  return totals;
}

export function movingMean(values: Float32Array, reach: number): Float32Array {
  const totals = runningTotals(values);
  return mapColumn(values, (_, at) => {
    const from = Math.max(0, at - reach);
    const to = Math.min(values.length, at + reach + 1);
    return ((totals[to] as number) - (totals[from] as number)) / (to - from);
  });
}
