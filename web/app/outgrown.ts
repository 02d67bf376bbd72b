// A preset's words must not stand over a sweep, flows or a queue that they do not tell of.

import { showsSweep } from "../plot/sweep/views.ts";
import { ownersOf } from "../sim/owners.ts";
import { choicesOf, locate } from "../sim/schema.ts";
import { type AnyScenario, isSwarm } from "../sim/types.ts";
import { PRESETS, SWARMS } from "./presets.ts";

/** The scenario itself, or else with a title that says what has changed, and no caption. */
export function asTold<S extends AnyScenario>(scenario: S): S {
  const { title, figure } = scenario;
  const preset = [...PRESETS, ...SWARMS].find((it) => it.scenario.title === title)?.scenario;
  if (!preset || scenario.exercise || preset.figure?.caption !== figure?.caption) return scenario;
  const [told, kinds] = [kindsOf(preset), kindsOf(scenario)];
  const isChanged = [...told].some(
    ([path, kind]) => figure?.control !== path && kinds.get(path) !== kind,
  );
  if (!isChanged && !showsSweep(scenario)) return scenario;
  const news = [...kinds]
    .filter(([, kind]) => ![...told.values()].includes(kind))
    .map(([path, kind]) => labelOf(scenario, path, kind));
  const withNews = news.length > 0 ? `, with ${[...new Set(news)].slice(0, 3).join(" and ")}` : "";
  return {
    ...scenario,
    title: `Based on “${title}”${withNews}`,
    figure: { ...figure, caption: undefined },
  };
}

/** By the path of each controller and queue. */
function kindsOf(scenario: AnyScenario): Map<string, string> {
  const links = isSwarm(scenario)
    ? { swarm: scenario.swarm }
    : { link: scenario.link, reverseLink: scenario.reverseLink };
  return new Map([
    ...ownersOf(scenario).map((it) => [`${it.path}.controller`, it.controller.kind] as const),
    ...Object.entries(links).flatMap(([name, link]) =>
      link ? [[`${name}.queue`, link.queue?.kind ?? "droptail"] as const] : [],
    ),
  ]);
}

function labelOf(scenario: AnyScenario, path: string, kind: string): string {
  const choices = choicesOf(locate(scenario, path)?.field ?? {});
  return kind === "script" ? "a script" : (choices.find(({ id }) => id === kind)?.label ?? kind);
}
