// Reads the element's attributes.

import { setPaths } from "../sim/engine.ts";
import { refuse } from "../sim/input-error.ts";
import type { AnyScenario } from "../sim/types.ts";
import {
  controlsOf,
  defaultControls,
  isControl,
  NETWORK,
  PARTS,
  type Part,
  plotsOf,
  splitList,
  THEMES,
} from "./choices.ts";
import type { Attributes } from "./protocol.ts";

const MOST_LISTED = 12;

export interface Options {
  controls: string[];
  hidden: Part[];
  showsNetwork: boolean;
  autoplay: boolean;
}

export function checkTheme({ theme }: Attributes): void {
  oneOf("theme", theme || "auto", "a theme", THEMES);
}

/** The plots go into the scenario, so that the playground opens with the same ones. */
export function withPlots(scenario: AnyScenario, { plots }: Attributes): AnyScenario {
  const kinds = splitList(plots ?? "")
    .map((kind) => oneOf("plots", kind, "a plot", plotsOf(scenario)))
    .filter((kind) => kind !== NETWORK);
  return kinds.length > 0 ? setPaths(scenario, { "figure.plots": kinds }) : scenario;
}

export function readOptions(scenario: AnyScenario, attributes: Attributes): Options {
  const { plots, controls, hide, autoplay } = attributes;
  const own = defaultControls(scenario);
  return {
    controls: controls === null ? own : splitList(controls).map((it) => checkControl(scenario, it)),
    hidden: splitList(hide ?? "").map((part) => oneOf("hide", part, "a part", PARTS)),
    showsNetwork: splitList(plots ?? "").includes(NETWORK),
    autoplay: autoplay !== null && autoplay !== "false",
  };
}

/** There are too many to list, so it lists those that begin most like the name. */
function checkControl(scenario: AnyScenario, name: string): string {
  if (isControl(scenario, name)) return name;
  const likeness = (other: string): number =>
    [...`${other} `].findIndex((it, at) => it !== name[at]);
  const all = controlsOf(scenario).sort((a, b) => likeness(b) - likeness(a));
  const listed = [...all.slice(0, MOST_LISTED), "…"].join(", ");
  return refuse("controls", name, "is not a control of this scenario", listed);
}

function oneOf<T extends string>(field: string, value: string, what: string, all: readonly T[]): T {
  return (
    all.find((allowed) => allowed === value) ??
    refuse(field, value, `is not ${what}`, all.join(", "))
  );
}
