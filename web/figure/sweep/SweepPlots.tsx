import { type CSSProperties, type ReactElement, useMemo } from "react";
import { heatMapPicture } from "../../plot/sweep/heat-map.ts";
import { curvesOf, linesPicture } from "../../plot/sweep/lines.ts";
import { type Picture, type Size, type Swept, titled } from "../../plot/sweep/picture.ts";
import { strandsOf, symbolPath } from "../../plot/sweep/strands.ts";
import { tradeOffPicture, tradeOffsOf } from "../../plot/sweep/trade-off.ts";
import { type FigureInfo, type FigureSet, figureIn } from "../../sim/result-figures.ts";
import { useColours } from "../theme.ts";
import { PictureView } from "./PictureView.tsx";
import { seedsNote } from "./seeds-note.ts";

const MOST_IN_LEGEND = 24;
const HEAT_ROW_HEIGHT = 18;

interface SweepPlotsProps extends Swept {
  view: "lines" | "heatMap" | "tradeOff";
  sets: FigureSet[];
  onOpen(run: number): void;
}

interface Panel {
  figure: FigureInfo;
  draw(size: Size): Picture;
  /** Its own legend, if it has a line for each group. */
  labels?: string[];
}

/** A panel for each figure. */
export function SweepPlots({ view, sets, grid, results, onOpen }: SweepPlotsProps): ReactElement {
  const panels = useMemo((): Panel[] => {
    const swept = { grid, results };
    if (view === "tradeOff") {
      return tradeOffsOf(grid.base).map((pair) => ({
        figure: pair.throughput,
        draw: (size) => tradeOffPicture(swept, pair, size),
      }));
    }
    if (view === "heatMap") {
      const figures = sets.flatMap((set) => set.members);
      return figures.map((figure) => ({
        figure,
        draw: (size) => heatMapPicture(swept, figure, size),
      }));
    }
    return sets.map((set) => ({
      figure: set,
      draw: (size) => linesPicture(swept, set, size),
      labels: set.members.length > 1 ? curvesOf(grid, set).map(({ label }) => label) : undefined,
    }));
  }, [view, sets, grid, results]);
  const rows = grid.points.length / (grid.axes[0]?.levels.length ?? 1);
  const heatHeight = `${Math.min(600, Math.max(130, 90 + rows * HEAT_ROW_HEIGHT))}px`;
  const isAbsent = ({ name }: FigureInfo): boolean =>
    results.every((result) => result && typeof figureIn(result, name) !== "number");
  return (
    <>
      <Legend
        {...{ grid, results, view }}
        namesStrands={
          grid.axes.length > 1 && view !== "heatMap" && panels.some(({ labels }) => !labels)
        }
      />
      <div
        className="sweep-panels"
        data-panels={panels.length}
        data-view={view}
        style={{ "--least-height": view === "heatMap" ? heatHeight : undefined } as CSSProperties}
      >
        {panels.map(({ figure, draw, labels }) => (
          <section key={figure.name} aria-label={figure.label}>
            <h2>
              {figure.label} <span className="plot-unit">{figure.unit}</span>
            </h2>
            {labels && (
              <ul className="sweep-legend">
                <Keys labels={labels} />
              </ul>
            )}
            {!figure.name.includes("*") && isAbsent(figure) ? (
              <p className="note">No run has this figure.</p>
            ) : (
              <PictureView label={figure.label} {...{ grid, draw, onOpen }} />
            )}
          </section>
        ))}
      </div>
    </>
  );
}

function Keys({ labels }: { labels: string[] }): ReactElement {
  const colourOf = useColours();
  return (
    <>
      {[...labels.entries()].slice(0, MOST_IN_LEGEND).map(([index, label]) => (
        <li key={index}>
          <svg width={12} height={12} aria-hidden>
            <path d={symbolPath(index, 6, 6)} fill={colourOf(index)} />
          </svg>
          {label}
        </li>
      ))}
      {labels.length > MOST_IN_LEGEND && (
        <li>{labels.length - MOST_IN_LEGEND} more: try the heat map</li>
      )}
    </>
  );
}

interface LegendProps extends Swept {
  view: string;
  /** Some panel has a line for each strand, and no legend of its own. */
  namesStrands: boolean;
}

function Legend({ grid, results, view, namesStrands }: LegendProps): ReactElement {
  const colourOf = useColours();
  return (
    <ul className="sweep-legend">
      {namesStrands && <Keys labels={strandsOf(grid).map(({ label }) => label)} />}
      {view === "lines" && results.some((result) => result && "fluid" in result) && (
        <li>
          <svg width={22} height={12} aria-hidden>
            <path d="M0,6H22" stroke={colourOf("neutral")} strokeDasharray="5 4" />
          </svg>
          Fluid model, no fix
        </li>
      )}
      <li className="note">
        {seedsNote({ grid, results })}
        {view === "tradeOff" && grid.axes[0] && `Points are named by ${titled(grid.axes[0])}. `}A{" "}
        {view === "heatMap" ? "cell" : "point"} opens its run.
      </li>
    </ul>
  );
}
