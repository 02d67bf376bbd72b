// The scenario is the page's only state, so its history is a list of scenarios.

import { createStore, type StoreApi } from "zustand";
import type { Editor } from "../../figure/editor.ts";
import { inForceAt } from "../../sim/engine.ts";
import { InputError } from "../../sim/input-error.ts";
import type { Scenario } from "../../sim/types.ts";
import { changesOnlyTheView, changesTheRun, editFrom, editWholeRun, withViewOf } from "./edits.ts";

const MOST_UNDO_STEPS = 200;

export interface ScenarioState extends Editor {
  /** What the plots show, which during a drag is a preview. */
  scenario: Scenario;
  /** What the address holds. */
  committed: Scenario;
  past: Scenario[];
  future: Scenario[];
  pinned: Scenario | undefined;
  /** Where the run on show was picked from among many. */
  origin: Scenario | undefined;
  notice: string | undefined;
  /** Makes this the scenario, as one step that can be undone. */
  replace(scenario: Scenario): void;
  undo(): void;
  redo(): void;
  setEditsFromPlayhead(on: boolean): void;
  /** Call it when the playhead has passed an event. */
  refreshShown(): void;
}

export type ScenarioStore = StoreApi<ScenarioState>;

export function createScenarioStore(first: Scenario, playheadS: () => number): ScenarioStore {
  /** One drag is one edit, at the moment when it began. */
  let drag: { atS: number; isStep: boolean } | undefined;

  return createStore<ScenarioState>((set, get) => {
    const showing = (scenario: Scenario, fromPlayhead = get().editsFromPlayhead) => ({
      scenario,
      shown: fromPlayhead ? inForceAt(scenario, playheadS()) : scenario,
    });
    const settle = (scenario: Scenario, history: Partial<ScenarioState>): void => {
      drag = undefined;
      set({ ...showing(scenario), committed: scenario, ...history });
    };
    const replace = (scenario: Scenario): void => {
      const { committed, past } = get();
      const isSame = JSON.stringify(scenario) === JSON.stringify(committed);
      const history = { past: [...past, committed].slice(-MOST_UNDO_STEPS), future: [] };
      settle(scenario, isSame ? {} : history);
    };

    return {
      scenario: first,
      shown: first,
      committed: first,
      past: [],
      future: [],
      pinned: undefined,
      origin: undefined,
      notice: undefined,
      editsFromPlayhead: false,
      replace,
      preview(changes) {
        const { committed, editsFromPlayhead } = get();
        const atS = drag?.atS ?? playheadS();
        const scenario =
          editsFromPlayhead && changesTheRun(changes)
            ? editFrom(committed, changes, beforeTheEnd(committed, atS))
            : editWholeRun(committed, changes);
        drag = { atS, isStep: !changesOnlyTheView(changes) };
        set(showing(scenario));
      },
      commit() {
        if (drag?.isStep) replace(get().scenario);
        else if (drag) settle(get().scenario, {});
      },
      undo() {
        const { committed, past, future, origin } = get();
        const step = past.at(-1);
        if (!step) return;
        settle(withViewOf(committed, step), {
          past: past.slice(0, -1),
          future: [committed, ...future],
          origin: step === origin ? undefined : origin,
        });
      },
      redo() {
        const { committed, past, future } = get();
        const [step, ...rest] = future;
        if (step) settle(withViewOf(committed, step), { past: [...past, committed], future: rest });
      },
      setEditsFromPlayhead: (on) =>
        set({ editsFromPlayhead: on, notice: undefined, ...showing(get().scenario, on) }),
      refreshShown: () => set(showing(get().scenario)),
    };
  });
}

export function beforeTheEnd({ durationS }: Scenario, atS: number): number {
  if (atS < durationS) return atS;
  throw new InputError(
    "The playhead is at the end of the run. Move it back, or edit the whole run.",
  );
}
