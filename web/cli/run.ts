import { Command } from "commander";
import { run } from "../index.ts";
import { formatFairness, formatNumber, formatPercent, formatQuantity } from "../sim/format.ts";
import { measureSpan } from "../sim/spans.ts";
import type { Result, Scenario } from "../sim/types.ts";
import { FILE_HELP, readArgument } from "./input.ts";
import { formatTable } from "./table.ts";

export const runCommand = new Command("run")
  .description("run a scenario and print its result")
  .argument("<file>", FILE_HELP)
  .option("--json", "print every figure as JSON, and nothing else")
  .action(async (file: string, options: { json?: boolean }) => {
    const scenario = await readArgument(file);
    const result = await run(scenario);
    console.log(options.json ? JSON.stringify(result, null, 2) : report(scenario, result));
  });

function report(scenario: Scenario, result: Result): string {
  const { fromS, toS } = measureSpan(scenario);
  // A stranger's title must not steer the terminal.
  const title = scenario.title ? `${scenario.title.replace(/\p{Cc}/gu, " ")}\n` : "";
  const link = [
    ["Utilization", formatPercent(result.utilization)],
    ["Fairness (Jain)", formatFairness(result.fairness)],
    ["Queuing delay, mean", formatQuantity(result.meanQueueDelayMs, "ms")],
    ["Queuing delay, p95", formatQuantity(result.p95QueueDelayMs, "ms")],
    ["Loss", formatPercent(result.lossRate)],
  ];
  const flows = result.flows.map((flow) => [
    flow.id,
    formatPercent(flow.share),
    formatNumber(flow.throughputMbps),
    formatNumber(flow.meanRttMs),
    formatPercent(flow.lossRate),
    String(flow.timeouts),
  ]);
  return [
    `${title}Measured from ${fromS} s to ${toS} s`,
    formatTable(link),
    formatTable([["Flow", "Share", "Mbps", "RTT ms", "Loss", "Timeouts"], ...flows]),
  ].join("\n\n");
}
