// What the panels of a sweep's runs hold. Plots of one kind share their scale.

import { max } from "d3";
import { Fragment, type ReactElement } from "react";
import { PLOTS } from "../../plot/charts/index.ts";
import { usualTop } from "../../plot/draw.ts";
import { longestDownloadS } from "../../plot/swarm/pictures.ts";
import { locate } from "../../sim/schema.ts";
import { viewSpan } from "../../sim/spans.ts";
import type { Point } from "../../sim/sweep.ts";
import {
  type AnyScenario,
  isSwarm,
  type PlotKind,
  type QueueUnit,
  type Scenario,
  type Series,
  type SwarmPlotKind,
  type SwarmSeries,
} from "../../sim/types.ts";
import { Ticks } from "../playback/Ticks.tsx";
import { StillPlot } from "../plots/StillPlot.tsx";
import { GroupLegend, SwarmPlot } from "../swarm/SwarmPlot.tsx";

export interface Recorded<S = AnyScenario, T = Series | SwarmSeries | null> {
  point: Point;
  scenario: S;
  series: T;
}

/** A sweep's runs are all of one world. */
export function panelPlots(runs: Recorded[]): ReactElement[] {
  return runs.some(({ scenario }) => isSwarm(scenario))
    ? ofSwarms(runs as Recorded<AnyScenario, SwarmSeries>[])
    : ofDumbbells(runs as Recorded<Scenario, Series>[]);
}

function kindsOf<Kind>(scenario: AnyScenario): Kind[] {
  return [...new Set(locate(scenario, "figure.plots")?.value as Kind[])];
}

function ofDumbbells(runs: Recorded<Scenario, Series>[]): ReactElement[] {
  const panels = runs.map(({ point, scenario, series }) => {
    const unit = locate(scenario, "figure.queueUnit")?.value as QueueUnit;
    const charts = kindsOf<PlotKind>(scenario).flatMap((kind) =>
      kind === "phase" ? [] : [PLOTS[kind].chart(series, unit)],
    );
    return { point, span: viewSpan(scenario), charts };
  });
  const tops = panels.flatMap(({ charts, span }) =>
    charts.map((chart) => ({ title: chart.title, top: usualTop(chart, span) })),
  );
  return panels.map(({ point, span, charts }) => (
    <Fragment key={point.index}>
      {charts.map((chart) => (
        <StillPlot
          key={chart.title}
          {...{ chart, span }}
          ceiling={max(tops, ({ title, top }) => (title === chart.title ? top : 0))}
        />
      ))}
      <Ticks view={span} />
    </Fragment>
  ));
}

function ofSwarms(runs: Recorded<AnyScenario, SwarmSeries>[]): ReactElement[] {
  const longestS = max(runs, ({ series }) => longestDownloadS(series)) ?? 0;
  return runs.map(({ point, scenario, series }) => (
    <Fragment key={point.index}>
      <GroupLegend series={series} />
      {kindsOf<SwarmPlotKind>(scenario).map((kind) => (
        <SwarmPlot key={kind} {...{ kind, series, longestS }} finished={series.downloads.length} />
      ))}
    </Fragment>
  ));
}
