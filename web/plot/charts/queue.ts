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

/** More target lines than this could not be told apart. */
const MOST_TARGETS = 4;

export function queueChart(series: Series, unit: QueueUnit): Chart {
  const msPerPacket = mapColumn(series.rateMbps, (rate) => packetTimeMs(series.packetBytes, rate));
  const fromPackets = (column: Float32Array): Float32Array =>
    unit === "packets"
      ? column
      : mapColumn(column, (value, at) => value * valueIn(msPerPacket, at));
  const fromMs = (column: Float32Array): Float32Array =>
    unit === "delay" ? column : mapColumn(column, (value, at) => value / valueIn(msPerPacket, at));

  let floor: Float32Array = new Float32Array(series.buckets);
  const traces = series.flows.map((flow, index): Trace => {
    const values = fromPackets(flow.queuePackets);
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
