import type { Series } from "../../sim/types.ts";
import { type Chart, flowTrace } from "../chart.ts";

export function windowChart(series: Series): Chart {
  const traces = series.flows.map((flow, index) => ({
    ...flowTrace(flow, index, flow.windowPackets.mean),
    spread: flow.windowPackets,
    drops: flow.droppedPackets,
  }));
  return { title: "Window", unit: "packets", series, style: "lines", traces, rules: [] };
}
