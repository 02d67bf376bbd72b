// What a plot's traces are read against.

import { format } from "d3";
import type { ReactElement } from "react";
import type { Rule } from "../../plot/chart.ts";
import type { Drawing } from "../../plot/draw.ts";
import type { Size } from "../use-size.ts";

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

export function Rules({ drawing, size }: GuideProps): ReactElement {
  const path = (role: Rule["role"]): string =>
    drawing.rules.map((drawn) => (drawn.rule.role === role ? drawn.path : "")).join("");
  return (
    <svg className="rules" {...size} aria-hidden>
      <path className="limit" d={path("limit")} />
      <path className="target" d={path("target")} />
    </svg>
  );
}
