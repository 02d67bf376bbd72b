import { memo, type ReactElement, useMemo } from "react";
import { useStore } from "zustand";
import { bucketAt, valueIn } from "../../plot/chart.ts";
import { linkOf } from "../../plot/parties.ts";
import { formatQuantity } from "../../sim/format.ts";
import type { Series, Span } from "../../sim/types.ts";
import { type Player, speedOf } from "../playback/player.ts";
import { type RunFeed, seriesFor } from "../run-feed.ts";
import { useColours } from "../theme.ts";
import { useSize } from "../use-size.ts";
import { dotsOn, hasDropped, queueDelayMs, queuedPackets, type Wire, wiresOf } from "./traffic.ts";

const HEIGHT = 62;
const MIDDLE = 36;
const BUFFER_HEIGHT = 22;
const LINK_RADIUS = 11;
/** How long a dot takes along a wire, on the viewer's clock. */
const TRAVEL_S = 1.4;
const NARROW = 560;

interface StripProps {
  run: RunFeed;
  player: Player;
  view: Span;
}

/** The network at the playhead: senders, the queue at the link, and receivers. */
export const Strip = memo(function Strip({ run, player, view }: StripProps): ReactElement {
  const [ref, { width }] = useSize();
  const series = useStore(run, (state) => seriesFor(state, view));
  return (
    <div className="strip" ref={ref} style={{ height: HEIGHT }}>
      {series && series.filled > 0 && width > 0 && <Network {...{ series, player, width }} />}
    </div>
  );
});

interface NetworkProps {
  series: Series;
  player: Player;
  width: number;
}

function Network({ series, player, width }: NetworkProps): ReactElement {
  const colourOf = useColours();
  const wires = useMemo(() => wiresOf(series), [series]);
  const timeS = useStore(player, (state) => state.timeS);
  const travelS = useStore(player, speedOf) * TRAVEL_S;
  const bucket = bucketAt(series, timeS);

  const link = linkOf(series);
  const isNarrow = width < NARROW;
  const [senderX, receiverX] = isNarrow ? [62, width - 8] : [84, width - 84];
  const [bufferX, bufferEndX] = [width * 0.32, width * 0.68];
  const linkX = bufferEndX + LINK_RADIUS + 2;
  const spacing = Math.min(20, 38 / Math.max(1, wires.length - 1));
  const wireY = (index: number): number => MIDDLE + (index - (wires.length - 1) / 2) * spacing;

  const [buffer, rateMbps] = [valueIn(link.bufferPackets, bucket), valueIn(link.rateMbps, bucket)];
  const queued = valueIn(link.queuePackets.mean, bucket);
  const delay = formatQuantity(Math.round(queued) > 0 ? queueDelayMs(series, bucket) : 0, "ms");
  const status = `${Math.round(queued)} of ${buffer} packets · ${delay}`;

  return (
    <svg width={width} height={HEIGHT} role="img" aria-label={`The queue holds ${status}`}>
      {wires.map((wire, index) => {
        // A reverse flow's data goes the other way, over a link that the strip leaves out.
        const isReverse = wire.flows.every((flow) => flow.direction === "reverse");
        const dots = isReverse ? [] : dotsOn(wire, series, timeS, travelS);
        const y = wireY(index);
        const name = shorten(isReverse ? `← ${wire.name}` : wire.name, isNarrow ? 6 : 11);
        return (
          <g
            key={wire.name}
            color={colourOf(wire.ink)}
            data-idle={!wire.flows.some((flow) => flow.isRunning[bucket])}
          >
            <Cable from={[senderX, y]} to={[bufferX, MIDDLE]} dots={dots} />
            <Cable from={[linkX + LINK_RADIUS, MIDDLE]} to={[receiverX, y]} dots={dots} />
            <rect className="host" x={senderX - 5} y={y - 5} width={10} height={10} rx={3} />
            <rect className="host" x={receiverX - 5} y={y - 5} width={10} height={10} rx={3} />
            <text x={senderX - 10} y={y} textAnchor="end">
              {name}
            </text>
            {!isNarrow && (
              <text x={receiverX + 10} y={y}>
                {name}
              </text>
            )}
            {!isReverse && hasDropped(wire, series, timeS, travelS / 3) && (
              <text className="drop" x={bufferX + 5 + 10 * index} y={HEIGHT - 7}>
                ×
              </text>
            )}
          </g>
        );
      })}
      <Buffer
        {...{ wires, bucket }}
        x={bufferX}
        endX={bufferEndX}
        room={Math.max(buffer, queued, 1)}
      />
      <circle className="link" cx={linkX} cy={MIDDLE} r={LINK_RADIUS} />
      <path className="link-arrow" d={`M${linkX - 5},${MIDDLE}h10m-4,-4l4,4l-4,4`} />
      <g className="captions">
        {!isNarrow && (
          <>
            <text x={senderX + 12} y={7}>
              Senders
            </text>
            <text x={linkX} y={14} textAnchor="middle">
              {formatQuantity(rateMbps, "Mbps")}
            </text>
            <text x={receiverX - 12} y={7} textAnchor="end">
              Receivers
            </text>
          </>
        )}
        <text x={bufferX} y={14}>
          {isNarrow ? status : `Queue: ${status}`}
        </text>
      </g>
    </svg>
  );
}

type Point = [x: number, y: number];

/** An S-shaped wire, with its dots. */
function Cable({ from, to, dots }: { from: Point; to: Point; dots: number[] }): ReactElement {
  const [[x, y], dx, dy] = [from, to[0] - from[0], to[1] - from[1]];
  const place = (along: number): string =>
    `M${(x + dx * along).toFixed(1)},${(y + dy * along * along * (3 - 2 * along)).toFixed(1)}h0`;
  return (
    <>
      <path className="cable" d={`M${x},${y}c${dx / 3},0 ${(2 * dx) / 3},${dy} ${dx},${dy}`} />
      <path className="dots" d={dots.map(place).join("")} />
    </>
  );
}

interface BufferProps {
  wires: Wire[];
  bucket: number;
  x: number;
  endX: number;
  room: number;
}

/** Fills from the link's end, each flow's packets together. */
function Buffer({ wires, bucket, x, endX, room }: BufferProps): ReactElement {
  const colourOf = useColours();
  const slot = (endX - x) / room;
  const box = { y: MIDDLE - BUFFER_HEIGHT / 2, height: BUFFER_HEIGHT };
  let filledX = endX;
  return (
    <>
      <rect className="buffer" {...box} x={x} width={endX - x} />
      {wires.map((wire) => {
        const width = queuedPackets(wire, bucket) * slot;
        filledX -= width;
        return (
          <rect key={wire.name} {...box} x={filledX} width={width} fill={colourOf(wire.ink)} />
        );
      })}
      {slot >= 3 && (
        <path
          className="slots"
          d={`M${x - 0.5},${MIDDLE}H${endX}`}
          strokeWidth={BUFFER_HEIGHT}
          strokeDasharray={`1 ${slot - 1}`}
        />
      )}
      <rect className="buffer-edge" {...box} x={x} width={endX - x} rx={2} />
    </>
  );
}

function shorten(name: string, most: number): string {
  const letters = [...name];
  return letters.length <= most ? name : `${letters.slice(0, most - 1).join("")}…`;
}
