import type { ReactElement } from "react";
import { useStore } from "zustand";
import type { Chart } from "../../plot/chart.ts";
import { type Drawing, type Frame, xOf } from "../../plot/draw.ts";
import { arrangeLabels, tracePoints } from "../../plot/labels.ts";
import { formatNumber } from "../../sim/format.ts";
import { type Player, readingS, tipS } from "../playback/player.ts";
import { useColours } from "../theme.ts";

interface OverlayProps {
  chart: Chart;
  drawing: Drawing;
  frame: Frame;
  player: Player;
}

interface Label {
  key: string;
  text: string;
  x: number;
  y: number;
  color?: string;
}

/** Names ride on the tips of the lines, so that no flow is known by its colour alone. */
export function Labels({ chart, drawing, frame, player }: OverlayProps): ReactElement[] {
  const colourOf = useColours();
  const endS = useStore(player, tipS);
  const traces = tracePoints(chart, drawing, endS)
    .filter(({ atS }) => atS >= frame.span.fromS)
    .map(
      ({ name, ink, atS, y }): Label => ({
        key: name,
        text: name,
        x: xOf(frame, atS),
        y,
        color: colourOf(ink),
      }),
    );
  const rules = drawing.rules.map(
    ({ rule, value, y }, index): Label => ({
      key: `*${index}`,
      text: `${rule.name} ${formatNumber(value)}${y === undefined ? "↑" : ""}`,
      x: frame.width,
      y: y ?? 0,
    }),
  );
  return arrangeLabels([...rules, ...traces], frame.height).map(({ key, text, x, y, color }) => (
    <span
      key={key}
      className={color ? "plot-label of-trace" : "plot-label"}
      style={{ color, translate: `${Math.round(x)}px ${Math.round(y)}px` }}
    >
      {text}
    </span>
  ));
}

export function CursorDots({ chart, drawing, frame, player }: OverlayProps): ReactElement[] {
  const colourOf = useColours();
  const atS = useStore(player, (state) =>
    state.cursorS === undefined ? undefined : readingS(state),
  );
  if (atS === undefined || chart.style === "packets") return [];
  return tracePoints(chart, drawing, atS)
    .filter((point) => point.atS === atS)
    .map(({ name, ink, y }) => (
      <i
        key={name}
        className="trace-dot"
        style={{ color: colourOf(ink), translate: `${xOf(frame, atS)}px ${y}px` }}
      />
    ));
}
