import { Command } from "commander";
import { run } from "../index.ts";
import { flowColumns, flowRows } from "../sim/flow-rows.ts";
import { formatFairness, formatPercent, formatQuantity, printable } from "../sim/format.ts";
import { measureSpan } from "../sim/spans.ts";
import { withTrace } from "../sim/trace.ts";
import type { LinkResult, Result, Scenario } from "../sim/types.ts";
import { FILE_HELP, readArgument, readTrace } from "./input.ts";
import { formatTable } from "./table.ts";

const LINK_FIGURES: [string, (link: LinkResult) => string][] = [
  ["Utilization", (link) => formatPercent(link.utilization)],
  ["Fairness (Jain)", (link) => formatFairness(link.fairness)],
  ["Queuing delay, mean", (link) => formatQuantity(link.meanQueueDelayMs, "ms")],
  ["Queuing delay, p95", (link) => formatQuantity(link.p95QueueDelayMs, "ms")],
  ["Loss", (link) => formatPercent(link.lossRate)],
];

interface RunOptions {
  json?: boolean;
  trace?: string;
  reverseTrace?: string;
}

export const runCommand = new Command("run")
  .description("run a scenario and print its result")
  .argument("<file>", FILE_HELP)
  .option("--json", "print every figure as JSON, and nothing else")
  .option("--trace <file>", "a recorded link, in mahimahi's format, in place of the link's rate")
  .option("--reverse-trace <file>", "the same for the reverse link")
  .action(async (file: string, options: RunOptions) => {
    let scenario = await readArgument(file);
    if (options.trace) scenario = withTrace(scenario, "link", await readTrace(options.trace));
    if (options.reverseTrace) {
      scenario = withTrace(scenario, "reverseLink", await readTrace(options.reverseTrace));
    }
    const result = await run(scenario);
    console.log(options.json ? JSON.stringify(result, null, 2) : report(scenario, result));
  });

function report(scenario: Scenario, result: Result): string {
  const { fromS, toS } = measureSpan(scenario);
  const title = scenario.title ? `${printable(scenario.title)}\n` : "";
  const links = result.reverse ? [result, result.reverse] : [result];
  const figures = LINK_FIGURES.map(([name, show]) => [name, ...links.map(show)]);
  const rows = flowRows(result);
  const columns = flowColumns(rows);
  return [
    `${title}Measured from ${fromS} s to ${toS} s`,
    formatTable(result.reverse ? [["", "Link", "Reverse"], ...figures] : figures),
    formatTable([
      ["Flow", ...columns.map(({ label }) => label)],
      ...rows.map((row) => [row.label, ...columns.map(({ show }) => show(row))]),
    ]),
  ].join("\n\n");
}
