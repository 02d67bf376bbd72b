import { type ReactElement, useCallback, useEffect, useMemo, useState } from "react";
import { Heading } from "react-aria-components";
import { useStore } from "zustand";
import { PictureView } from "../../figure/sweep/PictureView.tsx";
import { SweepProgress } from "../../figure/sweep/SweepProgress.tsx";
import { Problem } from "../../figure/widgets/Problem.tsx";
import type { Size } from "../../plot/sweep/picture.ts";
import { spreadPicture } from "../../plot/sweep/spread.ts";
import { refusalOf } from "../../sim/input-error.ts";
import {
  isWide,
  LUCK_SEEDS,
  luckFigures,
  luckSweep,
  rangeOf,
  rttSpreadMs,
} from "../../sim/luck.ts";
import { type FigureInfo, figureIn } from "../../sim/result-figures.ts";
import { estimateOf, type Sample } from "../../sim/statistics.ts";
import type { Grid, Point } from "../../sim/sweep.ts";
import { isSwarm } from "../../sim/types.ts";
import { useFinishedResult, useWorkbench, useWorkbenchState } from "../workbench/context.ts";
import "../../figure/sweep/sweep.css";
import "./luck.css";

interface Row {
  figure: FigureInfo;
  samples: Sample[];
  own: number | null | undefined;
  range: [number, number] | undefined;
}

/** The range of each result over many seeds, beside this run's. */
export function Luck({ onDone }: { onDone(): void }): ReactElement {
  const { luck, openRun } = useWorkbench();
  const scenario = useWorkbenchState((state) => state.committed);
  const [refusal, setRefusal] = useState<string>();
  const [isShown, setShown] = useState(false);
  useEffect(() => {
    setRefusal(refusalOf(() => luck.show(luckSweep(scenario))));
    setShown(true);
    return luck.hide;
  }, [luck, scenario]);

  const { grid, results, done, problem } = useStore(luck);
  const result = useFinishedResult();
  const rows = useMemo(
    () =>
      luckFigures(scenario).map((figure): Row => {
        const samples =
          (grid && estimateOf(grid, results, grid.points[0] as Point, figure.name)?.samples) ?? [];
        return {
          figure,
          samples,
          own: result && figureIn(result, figure.name),
          range: rangeOf(samples),
        };
      }),
    [scenario, grid, results, result],
  );
  const open = (run: number): void => {
    if (grid) openRun(grid, run);
    onDone();
  };
  return (
    <>
      <header>
        <Heading level={2}>Is this luck?</Heading>
        <SweepProgress feed={luck} />
      </header>
      <Problem text={refusal ?? problem} />
      <p className="luck-answer" role="status">
        {done === LUCK_SEEDS ? answerOf(rows) : "Running it again…"}
      </p>
      {isShown &&
        !refusal &&
        grid &&
        rows.map((row) => <Spread key={row.figure.name} {...{ row, grid }} onOpen={open} />)}
      <p className="note">
        Each dot is this scenario with another random seed
        {!isSwarm(scenario) &&
          `, and up to ${rttSpreadMs(scenario)} ms, one packet's time, added to each RTT, and so to delays`}
        . The bar is the run on show. A dot opens its run.
      </p>
    </>
  );
}

/** The flows' own figures come first, and decide the answer. */
function answerOf(rows: Row[]): string {
  const wide = rows.find(({ figure, range, own }) => {
    return (
      range &&
      isWide(figure, [Math.min(range[0], own ?? range[0]), Math.max(range[1], own ?? range[1])])
    );
  });
  if (!wide) return "No. The other runs tell the same story.";
  const lead = rows.find(({ figure }) => figure.name.endsWith(".lead"));
  if (lead && lead !== wide)
    return `The order is no luck, but its size is. ${lead.figure.label} is ${rangeText(lead)} over ${LUCK_SEEDS} runs.`;
  const own = typeof wide.own === "number" ? `${wide.figure.show(wide.own)} here, but ` : "";
  const finding = `${wide.figure.label} is ${own}${rangeText(wide)} over ${LUCK_SEEDS} runs.`;
  return /Delay|lossRate/.test(wide.figure.name) && !wide.figure.name.startsWith("flows.")
    ? `Mostly not: what the flows get is steady. ${finding}`
    : `Yes. ${finding} One run cannot tell you this figure.`;
}

function rangeText({ figure, range }: Row): string {
  return range ? [...new Set(range.map(figure.show))].join(" to ") : "–";
}

function Spread({
  row,
  grid,
  onOpen,
}: {
  row: Row;
  grid: Grid;
  onOpen(run: number): void;
}): ReactElement {
  const { figure, samples, own } = row;
  const draw = useCallback(
    (size: Size) => spreadPicture(samples, own, figure, size),
    [samples, own, figure],
  );
  return (
    <div className="luck-row">
      <p>
        {figure.label}
        <b>{rangeText(row)}</b>
      </p>
      <PictureView label={figure.label} {...{ grid, draw, onOpen }} />
    </div>
  );
}
