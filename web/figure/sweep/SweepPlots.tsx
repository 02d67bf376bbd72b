import { type CSSProperties, type ReactElement, useMemo } from "react";
import { heatMapPicture } from "../../plot/sweep/heat-map.ts";
import { linesPicture } from "../../plot/sweep/lines.ts";
import type { Picture, Size, Swept } from "../../plot/sweep/picture.ts";
import { strandsOf, symbolPath } from "../../plot/sweep/strands.ts";
import { tradeOffPicture, tradeOffsOf } from "../../plot/sweep/trade-off.ts";
import { type FigureInfo, figureIn } from "../../sim/result-figures.ts";
import { useColours } from "../theme.ts";
import { PictureView } from "./PictureView.tsx";

const MOST_IN_LEGEND = 24;
const HEAT_ROW_HEIGHT = 18;

interface SweepPlotsProps extends Swept {
  view: "lines" | "heatMap" | "tradeOff";
  figures: FigureInfo[];
  onOpen(run: number): void;
}

interface Panel {
  figure: FigureInfo;
  draw(size: Size): Picture;
}

/** A panel for each figure. */
export function SweepPlots({
  view,
  figures,
  grid,
  results,
  onOpen,
}: SweepPlotsProps): ReactElement {
  const panels = useMemo((): Panel[] => {
    const swept = { grid, results };
    if (view === "tradeOff") {
      return tradeOffsOf(grid.base).map((pair) => ({
        figure: pair.throughput,
        draw: (size) => tradeOffPicture(swept, pair, size),
      }));
    }
    const pictureOf = view === "lines" ? linesPicture : heatMapPicture;
    return figures.map((figure) => ({ figure, draw: (size) => pictureOf(swept, figure, size) }));
  }, [view, figures, grid, results]);
  const rows = grid.points.length / (grid.axes[0]?.levels.length ?? 1);
  const heatHeight = `${Math.min(600, Math.max(130, 90 + rows * HEAT_ROW_HEIGHT))}px`;
  const isAbsent = ({ name }: FigureInfo): boolean =>
    results.every((result) => result && typeof figureIn(result, name) !== "number");
  return (
    <>
      {view !== "heatMap" && <Legend {...{ grid, results }} hasLines={view === "lines"} />}
      <div
        className="sweep-panels"
        data-panels={panels.length}
        data-view={view}
        style={{ "--least-height": view === "heatMap" ? heatHeight : undefined } as CSSProperties}
      >
        {panels.map(({ figure, draw }) => (
          <section key={figure.name} aria-label={figure.label}>
            <h2>
              {figure.label} <span className="plot-unit">{figure.unit}</span>
            </h2>
            {isAbsent(figure) ? (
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

function Legend({ grid, results, hasLines }: Swept & { hasLines: boolean }): ReactElement {
  const colourOf = useColours();
  const strands = grid.axes.length > 1 ? strandsOf(grid) : [];
  return (
    <ul className="sweep-legend">
      {strands.slice(0, MOST_IN_LEGEND).map(({ index, label }) => (
        <li key={index}>
          <svg width={12} height={12} aria-hidden>
            <path d={symbolPath(index, 6, 6)} fill={colourOf(index)} />
          </svg>
          {label}
        </li>
      ))}
      {strands.length > MOST_IN_LEGEND && (
        <li>{strands.length - MOST_IN_LEGEND} more: try the heat map</li>
      )}
      {hasLines && results.some((result) => result?.fluid) && (
        <li>
          <svg width={22} height={12} aria-hidden>
            <path d="M0,6H22" stroke={colourOf("neutral")} strokeDasharray="5 4" />
          </svg>
          Fluid model, no fix
        </li>
      )}
      <li className="note">
        {grid.repeats > 1 && `Means of ${grid.repeats} seeds, with 95% intervals. `}A point opens
        its run.
      </li>
    </ul>
  );
}
