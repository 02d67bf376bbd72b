// What an author can choose for a figure. The Share dialog offers the same.

import { ledbatIds } from "../figure/controls/latecomer-fixes.ts";
import { ownersOf } from "../sim/owners.ts";
import { choicesOf, fieldsAt, hasType, locate } from "../sim/schema.ts";
import { type AnyScenario, isSwarm } from "../sim/types.ts";

/** Not one of the scenario's plots, but chosen among them: the packets, moving. */
export const NETWORK = "network";
export const THEMES = ["auto", "light", "dark"] as const;
export const PARTS = ["title", "caption", "player", "results"] as const;

export type ThemeChoice = (typeof THEMES)[number];
export type Part = (typeof PARTS)[number];

export function plotsOf(scenario: AnyScenario): string[] {
  const kinds = choicesOf(locate(scenario, "figure.plots")?.field.items ?? {}).map(({ id }) => id);
  return isSwarm(scenario) ? kinds : [...kinds, NETWORK];
}

/** The hand-written controls, and the path of every field that has a control. */
export function controlsOf(scenario: AnyScenario): string[] {
  const links = isSwarm(scenario) ? ["swarm"] : ["link", "reverseLink"];
  const holders = [
    ...links.filter((link) => locate(scenario, link)?.value).flatMap((it) => [it, `${it}.queue`]),
    ...ownersOf(scenario).flatMap(({ path }) => [`${path}.controller`, path]),
  ];
  const paths = holders.flatMap((path) =>
    fieldsAt(scenario, path).map(([name]) => `${path}.${name}`),
  );
  // A buffer has a field for each unit, and `buffer` stands for the link's.
  const isSpare = (path: string): boolean =>
    /^link\.buffer/.test(path) ||
    (/^reverseLink\.buffer/.test(path) && locate(scenario, path)?.value === null);
  return ["latecomerFix", "buffer", ...paths.filter((path) => !isSpare(path)), "seed"].filter(
    (name) => isControl(scenario, name),
  );
}

export function isControl(scenario: AnyScenario, name: string): boolean {
  if (name === "buffer") return !isSwarm(scenario);
  if (name === "latecomerFix") return !isSwarm(scenario) && ledbatIds(scenario).length > 0;
  const field = locate(scenario, name)?.field;
  if (!field?.["x-label"]) return false;
  return Boolean(field["x-slider"] ?? field.oneOf) || hasType(field, "boolean");
}

/** Spaces part the names. Where a name has a space in it, commas do. */
export function splitList(text: string): string[] {
  const names = text.split(text.includes(",") ? "," : /\s/).map((name) => name.trim());
  return [...new Set(names.filter(Boolean))];
}

export function joinList(names: string[]): string {
  return names.some((name) => /\s/.test(name)) ? `${names.join(", ")},` : names.join(" ");
}

/** Those that a figure has if its author names none. */
export function defaultControls(scenario: AnyScenario): string[] {
  const featured = scenario.figure?.control;
  return featured && isControl(scenario, featured) ? [featured] : [];
}
