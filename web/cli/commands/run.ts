import { Command } from "commander";
import { run } from "../../index.ts";
import { flowColumns, flowRows } from "../../sim/flow-rows.ts";
import {
  formatFairness,
  formatPercent,
  formatQuantity,
  formatSpan,
  printable,
} from "../../sim/format.ts";
import { InputError } from "../../sim/input-error.ts";
import { measureSpan } from "../../sim/spans.ts";
import { withTrace } from "../../sim/trace.ts";
import {
  isSwarm,
  type LinkResult,
  type Result,
  type Scenario,
  type SwarmResult,
} from "../../sim/types.ts";
import { FILE_HELP, naming, readArgument, readTrace } from "../input.ts";
import { swarmReport } from "../swarm-report.ts";
import { formatTable } from "../table.ts";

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

export const command = new Command("run")
  .description("run a scenario and print its result")
  .argument("<file>", FILE_HELP)
  .option("--json", "print every figure as JSON, and nothing else")
  .option("--trace <file>", "a recorded link, in mahimahi's format, in place of the link's rate")
  .option("--reverse-trace <file>", "the same for the reverse link")
  .action(async (file: string, options: RunOptions) => {
    let scenario = await readArgument(file);
    for (const [link, path] of [
      ["link", options.trace],
      ["reverseLink", options.reverseTrace],
    ] as const) {
      if (!path) continue;
      if (isSwarm(scenario))
        throw new InputError("A swarm takes no trace. Allowed: upMbps and downMbps");
      scenario = withTrace(scenario, link, await readTrace(path));
    }
    const result = await naming(file, () => run(scenario));
    if (options.json) return console.log(JSON.stringify(result, null, 2));
    if (scenario.title) console.log(printable(scenario.title));
    console.log(
      isSwarm(scenario) ? swarmReport(result as SwarmResult) : report(scenario, result as Result),
    );
  });

function report(scenario: Scenario, result: Result): string {
  const links = result.reverse ? [result, result.reverse] : [result];
  const figures = LINK_FIGURES.map(([name, show]) => [name, ...links.map(show)]);
  const rows = flowRows(result);
  const columns = flowColumns(rows);
  return [
    `Measured from ${formatSpan(measureSpan(scenario))}`,
    formatTable(result.reverse ? [["", "Link", "Reverse"], ...figures] : figures),
    formatTable([
      ["Flow", ...columns.map(({ label }) => label)],
      ...rows.map((row) => [row.label, ...columns.map(({ show }) => show(row))]),
    ]),
  ].join("\n\n");
}
