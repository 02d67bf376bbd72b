import { packetTimeMs } from "../../sim/buffer.ts";
import type { QueueUnit, Series } from "../../sim/types.ts";
import {
  type Chart,
  flowTrace,
  mapColumn,
  peakOf,
  type Rule,
  type Trace,
  valueIn,
} from "../chart.ts";
import { movingMean, rttBuckets } from "../rates.ts";

/** More target lines than this could not be told apart. */
const MOST_TARGETS = 4;
const VISIBLE_RTT_BUCKETS = 8;

export function queueChart(series: Series, unit: QueueUnit): Chart {
  const msPerPacket = mapColumn(series.rateMbps, (rate) => packetTimeMs(series.packetBytes, rate));
  const fromPackets = (column: Float32Array): Float32Array =>
    unit === "packets"
      ? column
      : mapColumn(column, (value, at) => value * valueIn(msPerPacket, at));
  const fromMs = (column: Float32Array): Float32Array =>
    unit === "delay" ? column : mapColumn(column, (value, at) => value / valueIn(msPerPacket, at));

  let floor: Float32Array = new Float32Array(series.buckets);
  const queued = queuedByFlow(series);
  const traces = series.flows.map((flow, index): Trace => {
    const values = fromPackets(queued[index] as Float32Array);
    const heights = mapColumn(floor, (below, at) => below + valueIn(values, at));
    const trace = { ...flowTrace(flow, index, values), heights, floor, drops: flow.droppedPackets };
    floor = heights;
    return trace;
  });
  const { least, greatest } = series.queuePackets;
  return {
    title: "Queue",
    unit: unit === "delay" ? "ms" : "packets",
    series,
    style: "stack",
    traces,
    spread: { least: fromPackets(least), greatest: fromPackets(greatest) },
    rules: [
      { name: "buffer", role: "limit", values: fromPackets(series.bufferPackets) },
      ...targetLines(series).map(
        (line): Rule => ({ name: "target", role: "target", values: fromMs(line) }),
      ),
    ],
  };
}

/**
 * Bursts make the flows take turns in the queue within each round trip. Where that is too fine to
 * see, it would only fray the edges between them, so each flow's part is averaged. The total is not.
 */
function queuedByFlow(series: Series): Float32Array[] {
  const reach = Math.ceil(rttBuckets(series));
  const exact = series.flows.map((flow) => flow.queuePackets.subarray(0, series.filled));
  if (reach > VISIBLE_RTT_BUCKETS) return exact;
  const total = series.queuePackets.mean;
  const meanTotal = movingMean(total.subarray(0, series.filled), reach);
  return exact.map((queued) =>
    mapColumn(
      movingMean(queued, reach),
      (mean, at) => (mean / valueIn(meanTotal, at)) * valueIn(total, at) || 0,
    ),
  );
}

/** Flows whose targets agree whenever both run share one line. */
function targetLines(series: Series): Float32Array[] {
  const lines: Float32Array[] = [];
  for (const { targetMs } of series.flows) {
    if (peakOf(targetMs) === 0) continue;
    const differences = (line: Float32Array): Float32Array =>
      mapColumn(line, (value, at) => Math.abs(value - valueIn(targetMs, at)));
    const shared = lines.find((line) => peakOf(differences(line)) === 0);
    if (shared) shared.set(mapColumn(shared, (value, at) => value || valueIn(targetMs, at)));
    else if (lines.length < MOST_TARGETS) lines.push(targetMs.slice());
  }
  return lines;
}
