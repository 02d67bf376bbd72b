// What the playground and the swarm share: a scenario with its history, its sweep and its player.
// It is wired outside React, so that an edit reaches the worker before anything is rendered.

import type { StoreApi } from "zustand";
import { refusalOf } from "../../figure/editor.ts";
import type { Player } from "../../figure/playback/player.ts";
import { createSweepFeed, type SweepFeed } from "../../figure/sweep/sweep-feed.ts";
import { showsSweep } from "../../figure/sweep/sweeping.ts";
import { setPaths } from "../../sim/engine.ts";
import { type Grid, pointOf, scenarioOf } from "../../sim/sweep.ts";
import type { AnyResult, AnyScenario } from "../../sim/types.ts";
import type { Pool } from "../../worker/pool.ts";
import { sweepChanges } from "../sweep/parameters.ts";
import type { ScenarioStore } from "./scenario-store.ts";

/** While there is `progress`, the result is an earlier run's. */
type Outcome = Pick<
  StoreApi<{ result?: AnyResult; progress?: number }>,
  "getState" | "getInitialState" | "subscribe"
>;

/** How a world shows one run. */
export interface OneRun<S> {
  store: ScenarioStore<S>;
  player: Player;
  run: Outcome;
  show(scenario: S): void;
  /** Plays it from the start, or shows the whole of it at once. */
  begin(how: "play" | "whole"): void;
  rest(): void;
}

export interface Workbench<S = AnyScenario> extends Pick<OneRun<S>, "store" | "player" | "run"> {
  sweep: SweepFeed;
  luck: SweepFeed;
  /** Shows another scenario, and plays it from the start. */
  open(scenario: S): void;
  /** Shows one run of many, with a way back. */
  openRun(grid: Grid, run: number): void;
  sweepThis(parameter: string): void;
  /** One step of editing. A refusal becomes the notice. */
  editWholeRun(change: (scenario: S) => S): void;
  /** Stops all work, while another page is on show. */
  rest(): void;
  wake(): void;
}

export function createWorkbench<S extends AnyScenario>(one: OneRun<S>, pool: Pool): Workbench<S> {
  const { store, player, run } = one;
  const [sweep, luck] = [createSweepFeed(pool), createSweepFeed(pool)];
  let hasOpened = false;

  store.subscribe(({ scenario, committed, editsFromPlayhead, setEditsFromPlayhead }, before) => {
    if (scenario !== before.scenario) {
      if (showsSweep(scenario)) one.rest();
      else one.show(scenario);
    }
    // A sweep is too much work to follow a drag. It runs when the drag ends.
    if (committed === before.committed) return;
    if (!showsSweep(committed)) return sweep.hide();
    sweep.show(committed);
    if (editsFromPlayhead) setEditsFromPlayhead(false);
  });

  function show(scenario: S): void {
    if (showsSweep(scenario)) sweep.show(scenario);
    else one.show(scenario);
  }

  // A paper's figure is opened to be read, and not to be watched.
  function open(scenario: S, isRead = Boolean(scenario.figure?.source)): void {
    hasOpened = true;
    store.setState({ editsFromPlayhead: false, notice: undefined, origin: undefined });
    store.getState().replace(scenario);
    show(scenario);
    if (showsSweep(scenario)) return;
    player.setState({ speed: "auto" });
    one.begin(isRead || matchMedia("(prefers-reduced-motion: reduce)").matches ? "whole" : "play");
  }

  function attempt(edit: () => void): void {
    store.setState({ notice: undefined });
    const notice = refusalOf(edit);
    if (notice) store.setState({ notice });
  }

  const editWholeRun = (change: (scenario: S) => S): void =>
    attempt(() => store.getState().replace(change(store.getState().committed)));

  return {
    ...{ store, player, run, sweep, luck, editWholeRun },
    open: (scenario) => open(scenario),
    openRun: (grid, run) =>
      attempt(() => {
        const origin = store.getState().committed;
        open(pickedRun(grid, run) as S, true);
        store.setState({ origin });
      }),
    sweepThis: (parameter) =>
      editWholeRun((scenario) => setPaths(scenario, sweepChanges(scenario, parameter))),
    rest() {
      one.rest();
      sweep.hide();
    },
    wake: () => (hasOpened ? show : open)(store.getState().committed),
  };
}

function pickedRun(grid: Grid, run: number): AnyScenario {
  const scenario = scenarioOf(grid, run);
  const which = [pointOf(grid, run).label, grid.repeats > 1 && `seed ${scenario.seed}`];
  const caption = `One run of ${grid.runs}: ${which.filter(Boolean).join(", ") || "the only one"}.`;
  return setPaths(scenario, { "figure.caption": caption.slice(0, 2000) });
}
