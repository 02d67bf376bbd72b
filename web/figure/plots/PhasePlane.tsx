import { memo, type ReactElement, useMemo } from "react";
import { useStore } from "zustand";
import { drawPhase, type PhaseDrawing } from "../../plot/phase.ts";
import type { Span } from "../../sim/types.ts";
import { type Player, readingS, tipS } from "../playback/player.ts";
import { type RunFeed, seriesFor } from "../run-feed.ts";
import { useColours } from "../theme.ts";

const SIZE = 210;

interface PhasePlaneProps {
  run: RunFeed;
  player: Player;
  view: Span;
}

export const PhasePlane = memo(function PhasePlane({
  run,
  player,
  view,
}: PhasePlaneProps): ReactElement {
  const colourOf = useColours();
  const series = useStore(run, (state) => seriesFor(state, view));
  const drawing = useMemo(() => series && drawPhase(series, view, SIZE), [series, view]);
  return (
    <section className="phase-plane" aria-label="One window against another">
      <h2>One window against another</h2>
      {drawing ? (
        <svg
          width={SIZE}
          height={SIZE}
          role="img"
          aria-label={`${drawing.up.name} against ${drawing.across.name}`}
        >
          <path d={`M0,0V${SIZE}H${SIZE}`} />
          <path d={`M0,${SIZE}L${SIZE},0`} strokeDasharray="6 4" />
          <Trajectory drawing={drawing} player={player} />
          <text x={SIZE - 16} y={6} textAnchor="end">
            equal
          </text>
          {drawing.sums
            .filter(({ at }) => at < 2 * SIZE)
            .map(({ name, at }) => {
              const [near, far] = [Math.max(0, at - SIZE), Math.min(at, SIZE)];
              return (
                <g key={name}>
                  <path
                    d={`M${near},${SIZE - far}L${far},${SIZE - near}`}
                    strokeDasharray="1.5 3"
                  />
                  <text x={far - 10} y={SIZE - near - 6} textAnchor="end">
                    {name}
                  </text>
                </g>
              );
            })}
          {drawing.ticks.map(({ value, at }) => (
            <g key={value}>
              <text x={-6} y={SIZE - at} textAnchor="end">
                {value}
              </text>
              <text x={at} y={SIZE + 10} textAnchor="middle">
                {value}
              </text>
            </g>
          ))}
          <text
            x={SIZE / 2}
            y={SIZE + 26}
            textAnchor="middle"
            style={{ fill: colourOf(drawing.across.ink) }}
          >
            {drawing.across.name}, packets
          </text>
          <text
            transform={`translate(-34 ${SIZE / 2}) rotate(-90)`}
            textAnchor="middle"
            style={{ fill: colourOf(drawing.up.ink) }}
          >
            {drawing.up.name}, packets
          </text>
        </svg>
      ) : (
        <p className="note">This needs two flows with windows.</p>
      )}
    </section>
  );
});

function Trajectory({ drawing, player }: { drawing: PhaseDrawing; player: Player }): ReactElement {
  const { path, recent } = drawing.until(useStore(player, tipS));
  const { x, y } = drawing.until(useStore(player, readingS));
  return (
    <svg width={SIZE} height={SIZE} aria-hidden strokeLinejoin="round">
      <path d={path} style={{ stroke: "var(--accent)" }} opacity={0.45} />
      <path d={recent} style={{ stroke: "var(--accent)" }} strokeWidth={2} />
      <circle cx={x} cy={y} r={4} fill="var(--text)" />
    </svg>
  );
}
