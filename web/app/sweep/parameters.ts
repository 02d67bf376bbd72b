// What can be swept, and the axis that each parameter starts with.

import { FIXES, fixChanges, fixPath, ledbatIds } from "../../figure/controls/latecomer-fixes.ts";
import { refusalOf } from "../../figure/editor.ts";
import { pathLabel, rangeValues } from "../../sim/axes.ts";
import { statedBufferUnit } from "../../sim/buffer.ts";
import { setPaths } from "../../sim/engine.ts";
import {
  type Choice,
  choicesOf,
  type FieldSchema,
  fieldsOf,
  hasType,
  kindOf,
  locate,
} from "../../sim/schema.ts";
import type { Axis, Changes, Controller, Scenario } from "../../sim/types.ts";
import { controllerLike } from "../playground/flow-edits.ts";

export const CASES = "cases";
const LATECOMER_FIX = "latecomerFix";
const MOST_FLOWS_OFFERED = 6;
const FIRST_CONTROLLERS = ["newreno", "cubic", "bbr", "vegas", "ledbat"];
const FIRST_REPEATS = 5;
/** The page builds sweeps of this many axes. A file may have more. */
export const MOST_AXES_BUILT = 2;

/** The usual ones. Any other field is swept from its own control. */
export function parametersOf(scenario: Scenario): Choice[] {
  const links = (["link", "reverseLink"] as const).flatMap((name) =>
    ["rateMbps", statedBufferUnit(scenario[name]), "lossRate", "queue"].flatMap((field) =>
      scenario[name] ? [`${name}.${field}`] : [],
    ),
  );
  const ofFlow = (id: string): string[] => {
    const controller = locate(scenario, `flows.${id}.controller`);
    const common = Object.entries(controller ? fieldsOf(controller) : {}).filter(
      ([, field]) => field["x-common"],
    );
    const own = id === "*" ? [] : ["startS", "count"];
    return ["controller", ...common.map(([name]) => `controller.${name}`), "rttMs", ...own].map(
      (field) => `flows.${id}.${field}`,
    );
  };
  const owners = scenario.flows.slice(0, MOST_FLOWS_OFFERED).map(({ id }) => id);
  const flows = [...(owners.length > 1 ? ["*"] : []), ...owners].flatMap(ofFlow);
  return [
    ...[...links, ...flows].map((id) => ({ id, label: parameterLabel(scenario, id) })),
    ...(ledbatIds(scenario).length > 0 ? [{ id: LATECOMER_FIX, label: "Latecomer fix" }] : []),
    { id: CASES, label: "Labelled cases" },
  ];
}

export function parameterLabel(scenario: Scenario, path: string): string {
  return pathLabel(scenario, path) + (path.startsWith("flows.*.") ? " of all flows" : "");
}

export function axisFor(scenario: Scenario, parameter: string): Axis {
  if (parameter === LATECOMER_FIX) return fixesAxis(scenario);
  const field = locate(scenario, parameter)?.field;
  if (parameter === CASES || !field) return casesAxis(scenario);
  if (hasType(field, "boolean")) return { set: parameter, values: [false, true] };
  if (!field.oneOf)
    return validPart(scenario, parameter, rangeFor(scenario, parameter, field), field);
  const ids = parameter.endsWith(".controller")
    ? FIRST_CONTROLLERS
    : choicesOf(field).map(({ id }) => id);
  return { set: parameter, values: ids.map((id) => choiceValue(scenario, parameter, id)) };
}

/** A word, or a whole controller or queue, with the settings that the scenario gives that kind. */
export function choiceValue(scenario: Scenario, path: string, id: string): unknown {
  if (path.endsWith(".controller")) return controllerLike(scenario, id as Controller["kind"]);
  return locate(scenario, path)?.field.oneOf?.some(kindOf) ? { kind: id } : id;
}

/** Shows the sweep, with this parameter in it. A third takes the second's place. */
export function sweepChanges(scenario: Scenario, parameter: string): Changes {
  const axis = axisFor(scenario, parameter);
  const { vary = [] } = scenario.sweep ?? {};
  const isThere = vary.some((other) => (other.set ?? other.name) === (axis.set ?? axis.name));
  const kept = vary.length < MOST_AXES_BUILT ? vary : vary.slice(0, -1);
  return {
    "sweep.vary": isThere ? vary : [...kept, axis],
    ...(!scenario.sweep && { "sweep.repeats": FIRST_REPEATS }),
    ...(scenario.figure?.view === "base" && { "figure.view": null }),
  };
}

/** The slider's range, less what would not fit the run. */
function rangeFor({ durationS }: Scenario, path: string, field: FieldSchema): Axis {
  const half = durationS / 2;
  if (path === "durationS") return { from: durationS, to: 5 * durationS, steps: 5 };
  if (path.endsWith(".stopS")) return { from: half, to: durationS, steps: 7 };
  if (path.endsWith(".count")) return { from: 1, to: 10, steps: 10 };
  const { min: from = 0, max: to = half, scale } = field["x-slider"] ?? {};
  if (scale !== "log") return { from, to, steps: 11 };
  const decades = Math.log10(to / from);
  return { from, to, steps: decades > 4 ? Math.round(decades) + 1 : 10, scale };
}

/** The range, or a list of those of its values that agree with the other settings. */
function validPart(scenario: Scenario, set: string, range: Axis, field: FieldSchema): Axis {
  const all = rangeValues(range, field);
  const values = all.filter((value) => !refusalOf(() => setPaths(scenario, { [set]: value })));
  return values.length > 0 && values.length < all.length ? { set, values } : { set, ...range };
}

function fixesAxis(scenario: Scenario): Axis {
  const ids = ledbatIds(scenario);
  const cases = FIXES.map(({ id, label }) => {
    const changes = Object.entries(fixChanges(scenario, ids, id, ids[0] ?? ""));
    const forAll = changes.map(([path, value]) => [
      fixPath("*", path.split(".").at(-1) as typeof id),
      value,
    ]);
    return { label, set: Object.fromEntries(forAll) };
  });
  return { name: "Latecomer fix", cases };
}

function casesAxis(scenario: Scenario): Axis {
  const isTaken = scenario.sweep?.vary?.some(({ name }) => name === "Case");
  return {
    name: isTaken ? "Other case" : "Case",
    cases: [
      { label: "ADSL", set: { "link.rateMbps": 2, "link.bufferPackets": 10 } },
      { label: "Fast", set: { "link.rateMbps": 10, "link.bufferPackets": 50 } },
    ],
  };
}
