import type { ReactElement } from "react";
import { formatNumber, formatPercent } from "../../sim/format.ts";
import type { FlowResult } from "../../sim/types.ts";
import { useColours } from "../theme.ts";

const COLUMNS: { label: string; show(flow: FlowResult): string }[] = [
  { label: "Share", show: (flow) => formatPercent(flow.share) },
  { label: "Mbps", show: (flow) => formatNumber(flow.throughputMbps) },
  { label: "RTT ms", show: (flow) => formatNumber(flow.meanRttMs) },
];

interface FlowTableProps {
  flows: FlowResult[];
  pinned: FlowResult[] | undefined;
}

export function FlowTable({ flows, pinned }: FlowTableProps): ReactElement {
  const colourOf = useColours();
  const now = new Map(flows.map((flow) => [flow.id, flow]));
  const before = new Map(pinned?.map((flow) => [flow.id, flow]));
  const ids = [...new Set([...now.keys(), ...before.keys()])];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section className="flow-table" aria-label="Each flow's results" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th colSpan={2}>Flow</th>
            {COLUMNS.map(({ label }) => (
              <th key={label}>{label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ids.map((id, index) => {
            const [flow, old] = [now.get(id), before.get(id)];
            return (
              <tr key={id}>
                <th scope="row">{id}</th>
                <td className="share-bar" style={{ color: colourOf(flow ? index : "neutral") }}>
                  <Bar flow={flow} />
                  {pinned && <Bar flow={old} />}
                </td>
                {COLUMNS.map(({ label, show }) => (
                  <td key={label}>
                    {pinned && <span className="pinned">{old ? show(old) : "–"} → </span>}
                    {flow ? show(flow) : "–"}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}

function Bar({ flow }: { flow: FlowResult | undefined }): ReactElement {
  return <div style={{ width: `${(flow?.share ?? 0) * 100}%` }} />;
}
