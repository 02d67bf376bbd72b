// Wires the scenario to its runs and to the player, outside React: an edit reaches the worker
// before anything is rendered.

import { refusalOf } from "../../figure/editor.ts";
import { createPlayer, type Player, playheadS } from "../../figure/playback/player.ts";
import { createRunFeed, type RunFeed } from "../../figure/run-feed.ts";
import { createSweepFeed, type SweepFeed } from "../../figure/sweep/sweep-feed.ts";
import { showsSweep } from "../../figure/sweep/sweeping.ts";
import { reachedS } from "../../plot/chart.ts";
import { setPaths } from "../../sim/engine.ts";
import { measureSpan, viewSpan } from "../../sim/spans.ts";
import { type Grid, pointOf, scenarioOf } from "../../sim/sweep.ts";
import type { Scenario } from "../../sim/types.ts";
import type { WorkerHost } from "../../worker/host.ts";
import type { Pool } from "../../worker/pool.ts";
import { sweepChanges } from "../sweep/parameters.ts";
import { beforeTheEnd, createScenarioStore, type ScenarioStore } from "./scenario-store.ts";

export interface Playground {
  store: ScenarioStore;
  player: Player;
  run: RunFeed;
  pinnedRun: RunFeed;
  sweep: SweepFeed;
  luck: SweepFeed;
  /** Shows another scenario, and plays it from the start. */
  open(scenario: Scenario): void;
  /** Shows one run of many, with a way back. */
  openRun(grid: Grid, run: number): void;
  sweepThis(parameter: string): void;
  /** Stops all work, while another page is on show. */
  rest(): void;
  wake(): void;
  /** One step of editing. A refusal becomes the notice. */
  editWholeRun(change: (scenario: Scenario) => Scenario): void;
  /** The same, but given the playhead's time if edits apply from there. */
  edit(change: (scenario: Scenario, playheadS: number | undefined) => Scenario): void;
}

export function createPlayground(host: WorkerHost, pool: Pool, first: Scenario): Playground {
  const player = createPlayer(viewSpan(first));
  const store = createScenarioStore(first, () => playheadS(player));
  const [run, pinnedRun] = [createRunFeed(host), createRunFeed(host)];

  const [sweep, luck] = [createSweepFeed(pool), createSweepFeed(pool)];
  let hasOpened = false;

  // A sweep is too much work to follow a drag. It runs when the drag ends.
  store.subscribe(({ committed, editsFromPlayhead, setEditsFromPlayhead }, before) => {
    if (committed === before.committed) return;
    if (!showsSweep(committed)) return sweep.hide();
    sweep.show(committed);
    if (editsFromPlayhead) setEditsFromPlayhead(false);
  });

  store.subscribe(({ scenario, pinned, editsFromPlayhead }, before) => {
    if (scenario === before.scenario && pinned === before.pinned) return;
    if (showsSweep(scenario)) return restRuns();
    const view = viewSpan(scenario);
    run.show(scenario, view);
    if (pinned) pinnedRun.show(measuredLike(scenario, pinned), view);
    else if (before.pinned) pinnedRun.clear();
    player.setSpan(view);
    // An edit is made to see its effect. Only a live one keeps the suspense.
    const isLive = editsFromPlayhead && player.getState().playing;
    if (scenario !== before.scenario && !isLive) player.showAll();
  });

  run.subscribe(({ whole, progress }) => {
    const isPartial = whole !== undefined && progress !== undefined && whole.filled < whole.buckets;
    player.setState({ computedS: isPartial ? reachedS(whole) : Number.POSITIVE_INFINITY });
  });

  let eventsPassed = 0;
  player.subscribe(() => {
    const { scenario, editsFromPlayhead, refreshShown } = store.getState();
    if (!editsFromPlayhead) return;
    const passed = scenario.events?.filter((event) => event.atS <= playheadS(player)).length ?? 0;
    if (passed !== eventsPassed) refreshShown();
    eventsPassed = passed;
  });

  function editWholeRun(change: (scenario: Scenario) => Scenario): void {
    const { committed, replace } = store.getState();
    store.setState({ notice: undefined });
    const notice = refusalOf(() => replace(change(committed)));
    if (notice) store.setState({ notice });
  }

  function restRuns(): void {
    player.pause();
    run.clear();
    pinnedRun.clear();
  }

  function skipToEnd(): void {
    player.pause();
    player.seek(store.getState().scenario.durationS);
  }

  function show(scenario: Scenario): void {
    if (showsSweep(scenario)) sweep.show(scenario);
    else run.show(scenario, viewSpan(scenario));
  }

  function open(scenario: Scenario): void {
    hasOpened = true;
    store.setState({ editsFromPlayhead: false, notice: undefined, origin: undefined });
    store.getState().replace(scenario);
    show(scenario);
    if (showsSweep(scenario)) return;
    player.setState({ speed: "auto" });
    // A paper's figure is opened to be read, and not to be watched.
    if (scenario.figure?.source || matchMedia("(prefers-reduced-motion: reduce)").matches)
      skipToEnd();
    else player.restart();
  }

  return {
    store,
    player,
    run,
    pinnedRun,
    sweep,
    luck,
    open,
    openRun(grid, run) {
      const origin = store.getState().committed;
      const notice = refusalOf(() => {
        open(pickedRun(grid, run));
        skipToEnd();
        store.setState({ origin });
      });
      if (notice) store.setState({ notice });
    },
    sweepThis: (parameter) =>
      editWholeRun((scenario) => setPaths(scenario, sweepChanges(scenario, parameter))),
    rest() {
      restRuns();
      sweep.hide();
    },
    wake() {
      const { committed } = store.getState();
      if (hasOpened) show(committed);
      else open(committed);
    },
    editWholeRun,
    edit: (change) =>
      editWholeRun((scenario) => {
        const { editsFromPlayhead } = store.getState();
        return change(
          scenario,
          editsFromPlayhead ? beforeTheEnd(scenario, playheadS(player)) : undefined,
        );
      }),
  };
}

function pickedRun(grid: Grid, run: number): Scenario {
  const scenario = scenarioOf(grid, run);
  const which = [pointOf(grid, run).label, grid.repeats > 1 && `seed ${scenario.seed}`].filter(
    Boolean,
  );
  const caption = `One run of ${grid.runs}: ${which.join(", ") || "the only one"}.`;
  return setPaths(scenario, { "figure.caption": caption.slice(0, 2000) });
}

/** The pinned run over the current window, and for long enough to reach it, so that results compare. */
function measuredLike(current: Scenario, pinned: Scenario): Scenario {
  const measure = measureSpan(current);
  return { ...pinned, measure, durationS: Math.max(pinned.durationS, measure.toS) };
}
