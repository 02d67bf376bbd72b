import type { Series } from "../../sim/types.ts";
import { type Chart, flowTrace } from "../chart.ts";

export function rttChart(series: Series): Chart {
  const traces = series.flows.map((flow, index) => ({
    ...flowTrace(flow, index, flow.rttMs.mean),
    spread: flow.rttMs,
  }));
  return { title: "RTT", unit: "ms", series, style: "lines", traces, rules: [] };
}
