import { extent, group, scaleLinear } from "d3";
import { type ReactElement, useMemo } from "react";
import { useStore } from "zustand";
import { xOf } from "../../plot/draw.ts";
import type { Findings, Series, Span } from "../../sim/types.ts";
import { type Player, revealedWidth } from "../playback/player.ts";
import { useSize } from "../use-size.ts";
import { FlowChoice, useAskedColour } from "./FlowChoice.tsx";
import "./why.css";

type PacketEvent = Findings["marks"][number]["event"];

/** Each has its own shape, about its point. */
const SYMBOLS: Record<PacketEvent, { name: string; path: string }> = {
  sent: { name: "sent", path: "m-1.5,-1.5h3v3h-3z" },
  ack: { name: "ACK", path: "m-2,0h4" },
  duplicateAck: { name: "duplicate ACK", path: "m0,-3v6" },
  dropped: { name: "dropped", path: "m-4,-4l8,8m0,-8l-8,8" },
  resent: { name: "resent", path: "m0,-5l5,5l-5,5l-5,-5z" },
};
const EVENTS = Object.keys(SYMBOLS) as PacketEvent[];
const MARGIN = 7;

interface SequencePlotProps {
  series: Series;
  packets: Findings;
  view: Span;
  player: Player;
}

/** One flow's packets by number against time, as its sender sees them. */
export function SequencePlot({ series, packets, view, player }: SequencePlotProps): ReactElement {
  const [ref, size] = useSize();
  const color = useAskedColour(series);
  const revealed = useStore(player, revealedWidth);
  const byEvent = useMemo(() => group(packets.marks, (mark) => mark.event), [packets]);
  const { y, paths } = useMemo(() => {
    const [first = 0, last = 1] = extent(packets.marks, (mark) => mark.sequence);
    const y = scaleLinear([first, Math.max(last, first + 4)], [size.height - MARGIN, MARGIN]);
    const frame = { span: view, width: size.width };
    const paths = EVENTS.map((event) => {
      const marks = byEvent.get(event) ?? [];
      const drawn = marks.map(
        ({ atS, sequence }) =>
          `M${xOf(frame, atS).toFixed(1)},${y(sequence).toFixed(1)}${SYMBOLS[event].path}`,
      );
      return <path key={event} data-event={event} d={drawn.join("")} />;
    });
    return { y, paths };
  }, [packets, byEvent, view, size]);
  const ticks =
    packets.marks.length > 0 ? y.ticks(Math.max(2, size.height / 34)).filter(Number.isInteger) : [];
  const counts = EVENTS.map((event) => `${byEvent.get(event)?.length ?? 0} ${SYMBOLS[event].name}`);
  return (
    <section className="plot sequence" aria-label="Packets" style={{ color }}>
      <header>
        <h2>Packets of</h2>
        <FlowChoice series={series} />
        <ul className="readout">
          {EVENTS.map((event) => (
            <li key={event}>
              <svg width={12} height={12} aria-hidden>
                <path data-event={event} d={`M6,6${SYMBOLS[event].path}`} />
              </svg>
              <span>{SYMBOLS[event].name}</span>
            </li>
          ))}
        </ul>
      </header>
      <div
        className="plot-area on-time-axis"
        ref={ref}
        role="img"
        aria-label={`Packet numbers against time: ${counts.join(", ")}.`}
      >
        <svg className="grid" {...size} aria-hidden>
          <path d={ticks.map((tick) => `M0,${Math.round(y(tick)) - 0.5}h${size.width}`).join("")} />
          {ticks.map((tick) => (
            <text key={tick} x={size.width + 6} y={y(tick)}>
              #{tick}
            </text>
          ))}
        </svg>
        <div className="revealed" style={{ width: revealed }}>
          <svg {...size} aria-hidden>
            {paths}
          </svg>
        </div>
        {packets.marks.length === 0 && (
          <p className="note plot-empty">This flow sends nothing here.</p>
        )}
        {packets.isCutShort && (
          <p className="note plot-empty">Too many packets to draw. Zoom in further.</p>
        )}
      </div>
    </section>
  );
}
