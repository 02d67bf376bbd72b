import type { ReactElement } from "react";
import { useStore } from "zustand";
import { formatFairness, formatPercent, formatQuantity } from "../../sim/format.ts";
import type { Result } from "../../sim/types.ts";
import type { RunFeed } from "../run-feed.ts";
import { Help } from "../widgets/Help.tsx";
import { FlowTable } from "./FlowTable.tsx";

const FIGURES: { label: string; help: string; show(result: Result): string }[] = [
  {
    label: "Utilization",
    help: "How much of the link's rate the flows delivered.",
    show: (result) => formatPercent(result.utilization),
  },
  {
    label: "Fairness",
    help: "Jain's index of the flows' throughputs: 1 if they are equal, and 1/N if one of N flows takes all.",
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
  const before = useStore(pinned, (state) => state.result);
  return (
    <section className="results" aria-label="Results" aria-busy={isStale}>
      <dl className="result-figures">
        {FIGURES.map(({ label, show }, index) => (
          <div key={label}>
            <dt>{LABELS[index]}</dt>
            <dd>{result ? show(result) : "–"}</dd>
            {before && <dd className="pinned">pinned {show(before)}</dd>}
          </div>
        ))}
      </dl>
      <FlowTable flows={result?.flows ?? []} pinned={before?.flows} />
    </section>
  );
}
