import type { ReactElement } from "react";
import type { Ink } from "../../plot/palette.ts";
import { type FlowRow, flowColumns, flowRows } from "../../sim/flow-rows.ts";
import type { Result } from "../../sim/types.ts";
import { useColours } from "../theme.ts";

interface FlowTableProps {
  result: Result;
  pinned: Result | undefined;
  inks: Map<string, Ink>;
  isReverse(id: string): boolean;
}

export function FlowTable({ result, pinned, inks, isReverse }: FlowTableProps): ReactElement {
  const colourOf = useColours();
  const now = new Map(flowRows(result).map((row) => [row.id, row]));
  const before = new Map(pinned && flowRows(pinned).map((row) => [row.id, row]));
  const columns = flowColumns([...now.values()]);
  const ids = [...new Set([...now.keys(), ...before.keys()])];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section className="flow-table" aria-label="Each flow's results" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th colSpan={2}>Flow</th>
            {columns.map(({ label }) => (
              <th key={label}>{label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ids.map((id) => {
            const [row, old] = [now.get(id), before.get(id)];
            return (
              <tr key={id}>
                <th scope="row">
                  {isReverse(id) && <span title="Crosses the reverse link">← </span>}
                  {(row ?? old)?.label}
                </th>
                <td className="share-bar" style={{ color: colourOf(inks.get(id) ?? "neutral") }}>
                  <Bar row={row} />
                  {pinned && <Bar row={old} />}
                </td>
                {columns.map(({ label, show }) => (
                  <td key={label}>
                    {pinned && <span className="pinned">{old ? show(old) : "–"} → </span>}
                    {row ? show(row) : "–"}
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

function Bar({ row }: { row: FlowRow | undefined }): ReactElement {
  return <div style={{ width: `${(row?.share ?? 0) * 100}%` }} />;
}
