import type { ReactElement } from "react";
import { useStore } from "zustand";
import { partiesOf } from "../../plot/parties.ts";
import { formatFairness, formatPercent, formatQuantity } from "../../sim/format.ts";
import type { LinkResult } from "../../sim/types.ts";
import type { RunFeed } from "../run-feed.ts";
import { Help } from "../widgets/Help.tsx";
import { FlowTable } from "./FlowTable.tsx";

const FIGURES: { label: string; help: string; show(result: LinkResult): string }[] = [
  {
    label: "Utilization",
    help: "How much of the link's rate the flows delivered.",
    show: (result) => formatPercent(result.utilization),
  },
  {
    label: "Fairness",
    help: "Jain's index of the flows' throughputs: 1 if they are equal, and 1/N if one of N flows takes all. A flow that is idle in the measure window counts too.",
    show: (result) => formatFairness(result.fairness),
  },
  {
    label: "Queue delay",
    help: "How long a packet waited for the link, on average.",
    show: (result) => formatQuantity(result.meanQueueDelayMs, "ms"),
  },
  {
    label: "Loss",
    help: "The part of the data packets that the link dropped.",
    show: (result) => formatPercent(result.lossRate),
  },
];

const LABELS = FIGURES.map(({ label, help }) => <Help key={label} label={label} text={help} />);

export function Results({ run, pinned }: { run: RunFeed; pinned: RunFeed }): ReactElement {
  const result = useStore(run, (state) => state.result);
  const isStale = useStore(run, (state) => state.progress !== undefined);
  const flows = useStore(run, (state) => state.whole?.flows);
  const inks = new Map(
    partiesOf(flows ?? []).flatMap(({ ink, flows }) =>
      flows.map((flow) => [flow.group ?? flow.id, ink] as const),
    ),
  );
  const isReverse = (id: string): boolean =>
    flows?.some((flow) => (flow.group ?? flow.id) === id && flow.direction === "reverse") ?? false;
  const before = useStore(pinned, (state) => state.result);
  return (
    <section className="results" aria-label="Results" aria-busy={isStale}>
      <dl className="result-figures">
        {FIGURES.map(({ label, show }, index) => (
          <div key={label}>
            <dt>{LABELS[index]}</dt>
            <dd data-way={result?.reverse ? "→" : undefined}>{result ? show(result) : "–"}</dd>
            {result?.reverse && (
              <dd data-way="←" title="On the reverse link">
                {show(result.reverse)}
              </dd>
            )}
            {label === "Loss" && Boolean(result?.markRate) && (
              <dd className="pinned">{formatPercent(result?.markRate ?? null)} marked</dd>
            )}
            {before && <dd className="pinned">pinned {show(before)}</dd>}
          </div>
        ))}
      </dl>
      {result && <FlowTable result={result} pinned={before} {...{ inks, isReverse }} />}
    </section>
  );
}
