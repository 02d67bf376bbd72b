// Wires the scenario to its runs and to the player, outside React: an edit reaches the worker
// before anything is rendered.

import { refusalOf } from "../../figure/editor.ts";
import { createPlayer, type Player, playheadS } from "../../figure/playback/player.ts";
import { createRunFeed, type RunFeed } from "../../figure/run-feed.ts";
import { reachedS } from "../../plot/chart.ts";
import { measureSpan, viewSpan } from "../../sim/spans.ts";
import type { Scenario } from "../../sim/types.ts";
import type { WorkerHost } from "../../worker/host.ts";
import { beforeTheEnd, createScenarioStore, type ScenarioStore } from "./scenario-store.ts";

export interface Playground {
  store: ScenarioStore;
  player: Player;
  run: RunFeed;
  pinnedRun: RunFeed;
  /** Shows another scenario, and plays it from the start. */
  open(scenario: Scenario): void;
  /** One step of editing. A refusal becomes the notice. */
  editWholeRun(change: (scenario: Scenario) => Scenario): void;
  /** The same, but given the playhead's time if edits apply from there. */
  edit(change: (scenario: Scenario, playheadS: number | undefined) => Scenario): void;
}

export function createPlayground(host: WorkerHost, first: Scenario): Playground {
  const player = createPlayer(viewSpan(first));
  const store = createScenarioStore(first, () => playheadS(player));
  const [run, pinnedRun] = [createRunFeed(host), createRunFeed(host)];

  store.subscribe(({ scenario, pinned, editsFromPlayhead }, before) => {
    if (scenario === before.scenario && pinned === before.pinned) return;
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

  return {
    store,
    player,
    run,
    pinnedRun,
    open(scenario) {
      store.setState({ editsFromPlayhead: false, notice: undefined });
      store.getState().replace(scenario);
      run.show(scenario, viewSpan(scenario));
      player.setState({ speed: "auto" });
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) player.seek(scenario.durationS);
      else player.restart();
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

/** The pinned run over the current window, and for long enough to reach it, so that results compare. */
function measuredLike(current: Scenario, pinned: Scenario): Scenario {
  const measure = measureSpan(current);
  return { ...pinned, measure, durationS: Math.max(pinned.durationS, measure.toS) };
}
