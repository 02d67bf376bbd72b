// What a plot's traces are read against.

import { format } from "d3";
import type { ReactElement } from "react";
import type { Drawing } from "../../plot/draw.ts";
import { spreadLabels } from "../../plot/labels.ts";
import { formatQuantity } from "../../sim/format.ts";
import type { Size } from "../use-size.ts";

export const LABEL_HEIGHT = 14;
const thousands = format("~s");

interface GuideProps {
  drawing: Drawing;
  size: Size;
}

export function Grid({ drawing: { ticks, y }, size }: GuideProps): ReactElement {
  const lines = ticks.map((tick) => `M0,${Math.round(y(tick)) - 0.5}h${size.width}`);
  return (
    <svg className="grid" {...size} aria-hidden>
      <path d={lines.join("")} />
      {ticks.map((tick) => (
        <text key={tick} x={-8} y={y(tick)}>
          {tick >= 1000 ? thousands(tick) : tick}
        </text>
      ))}
    </svg>
  );
}

/** Each is named at its left end, where a run has not yet drawn much. */
export function Rules({ drawing, size, unit }: GuideProps & { unit: string }): ReactElement {
  const rules = drawing.rules.map((drawn, key) => ({ ...drawn, key }));
  const labels = rules.map(({ rule, value, y, key }) => ({
    key,
    text: `${rule.name} ${formatQuantity(value, unit)}${y === undefined ? " ↑" : ""}`,
    y: y ?? 0,
  }));
  return (
    <>
      <svg className="rules" {...size} aria-hidden>
        {rules.map(({ rule, path, key }) => (
          <path key={key} d={path} data-role={rule.role} />
        ))}
      </svg>
      {spreadLabels(labels, LABEL_HEIGHT, size.height).map(({ key, text, y }) => (
        <span key={key} className="rule-label" style={{ top: y }}>
          {text}
        </span>
      ))}
    </>
  );
}
