import { type AnyScenario, isSwarm } from "../../sim/types.ts";

/** Rewrites every path and figure's name that a scenario holds. `move` gives none to drop one. */
export function followPaths<S extends AnyScenario>(
  scenario: S,
  move: (path: string) => string[],
): S {
  const moveKeys = <T>(byPath: Record<string, T>): Record<string, T> =>
    Object.fromEntries(
      Object.entries(byPath).flatMap(([path, value]) => move(path).map((to) => [to, value])),
    );
  const moveSet = <T extends { set?: string | null }>(it: T): T[] =>
    it.set ? move(it.set).map((set) => ({ ...it, set })) : [it];
  return produce(scenario, (draft: AnyScenario) => {
    const { figure, sweep } = draft;
    if (!isSwarm(draft)) draft.events &&= draft.events.flatMap(moveSet);
    draft.expect &&= moveKeys(draft.expect);
    if (figure?.control) figure.control = move(figure.control)[0];
    const results = figure?.results?.flatMap(move);
    if (figure && results) figure.results = results.length > 0 ? results : undefined;
    if (!sweep?.vary) return;
    for (const it of sweep.vary.flatMap((axis) => axis.cases ?? [])) it.set &&= moveKeys(it.set);
    sweep.vary = sweep.vary.flatMap(moveSet);
  });
}

function produce<S>(value: S, change: (draft: S) => void): S {
  const draft = structuredClone(value);
  change(draft);
  return draft;
}
