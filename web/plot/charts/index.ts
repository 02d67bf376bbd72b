import type { PlotKind, QueueUnit, Series } from "../../sim/types.ts";
import type { Chart } from "../chart.ts";
import { fairnessChart } from "./fairness.ts";
import { queueChart } from "./queue.ts";
import { rttChart } from "./rtt.ts";
import { throughputChart } from "./throughput.ts";
import { windowChart } from "./window.ts";

interface PlotType {
  label: string;
  chart(series: Series, queueUnit: QueueUnit): Chart;
}

export const PLOTS: Record<PlotKind, PlotType> = {
  window: { label: "Window", chart: windowChart },
  queue: { label: "Queue", chart: queueChart },
  throughput: { label: "Throughput", chart: throughputChart },
  rtt: { label: "RTT", chart: rttChart },
  fairness: { label: "Fairness", chart: fairnessChart },
};
