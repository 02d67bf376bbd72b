// The still of a sweep's runs, side by side.

import type { Grid } from "../../sim/sweep.ts";
import type { Series } from "../../sim/types.ts";
import { partiesOf } from "../parties.ts";
import { summarize } from "../summary.ts";
import {
  areSwarms,
  flowsPanels,
  goInPairs,
  longestOfAllS,
  panelsNote,
  panelTitle,
  type Recorded,
  type RecordedSwarm,
} from "../sweep/side-by-side.ts";
import {
  type Block,
  type Body,
  cellWidth,
  column,
  grid as gridOf,
  HEADING,
  paragraph,
} from "./blocks.ts";
import { type Key, legend, lineKey } from "./legend.ts";
import { groupKey, swarmPlots } from "./swarm-body.ts";
import { labelRoom, markKeys, timePlots } from "./time-plots.ts";

const LEAST_PANEL_WIDTH = 300;

interface Panels {
  bodies: Body[];
  keys: Key[];
}

export function panelsAcross(grid: Grid, width: number): number {
  const most = Math.max(1, Math.min(grid.points.length, Math.floor(width / LEAST_PANEL_WIDTH)));
  if (goInPairs(grid) && most > 2) return most >= 4 ? 4 : 2;
  // Three go better one above another than with a hole beside the last.
  return grid.points.length === 3 && most === 2 ? 1 : most;
}

export function runsBody(grid: Grid, runs: Recorded[], width: number): Body {
  const across = panelsAcross(grid, width);
  const part = cellWidth(width, across);
  const { bodies, keys } = areSwarms(runs) ? ofSwarms(runs, part) : ofFlows(runs, part);
  const titles = runs.map(({ point }) => panelTitle(point));
  const cells = bodies.map(({ block }, at): [Block, Block] => [
    paragraph(titles[at] ?? "", part, HEADING, "text"),
    block,
  ]);
  const distinct = new Map(keys.map((key) => [JSON.stringify(key), key]));
  return {
    block: column(
      [
        legend([...distinct.values()], width),
        gridOf(cells, width, across),
        paragraph(panelsNote(grid), width),
      ],
      8,
    ),
    description: bodies.map(({ description }, at) => `${titles[at]}: ${description}`).join(" "),
  };
}

function ofFlows(runs: Recorded[], width: number): Panels {
  const panels = flowsPanels(runs);
  const all = panels.flatMap(({ charts }) => charts);
  const right = labelRoom(all, width);
  // A group's size may differ from panel to panel, and its lines say what it is.
  const flowKeys = runs
    .flatMap(({ series }) => partiesOf((series as Series).flows))
    .map(({ name, ink, flows }) =>
      lineKey(ink === "neutral" ? "others" : (flows[0]?.group ?? name), ink),
    );
  return {
    bodies: panels.map(({ charts, span }) => ({
      block: timePlots({ charts, span, width, right, isSmall: true }),
      description: charts.map(summarize).join(" "),
    })),
    keys: [...flowKeys, ...markKeys(all)],
  };
}

function ofSwarms(runs: RecordedSwarm[], width: number): Panels {
  const longestS = longestOfAllS(runs);
  return {
    bodies: runs.map((run) => swarmPlots(run, { width, height: 135, isSmall: true }, longestS)),
    keys: runs.flatMap(({ series }) => series.groups.map(({ id }, group) => groupKey(id, group))),
  };
}
