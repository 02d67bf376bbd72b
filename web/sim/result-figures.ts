// The figures of a result by name, such as `utilization` or `flows.first.share`.

import { formatFairness, formatPercent, formatQuantity } from "./format.ts";
import resultSchema from "./generated/result.schema.json";
import { InputError } from "./input-error.ts";
import { type FieldSchema, locate } from "./schema.ts";
import type { Result, Scenario } from "./types.ts";

const RESULT = resultSchema as unknown as FieldSchema;

export interface FigureInfo {
  name: string;
  label: string;
  /** As it is shown: a fraction is in %. */
  unit: string;
  /** What a value is multiplied by to be in that unit. */
  factor: number;
  show(value: number | null): string;
}

/** Nothing, if this result has no such figure. A flow is picked by its id. */
export function figureIn(result: Result, name: string): number | null | undefined {
  const value = stepsOf(name).reduce<unknown>(partNamed, result);
  return typeof value === "number" || value === null ? value : undefined;
}

/** Refuses a name that this result has no figure for. */
export function requireFigure(result: Result, name: string, holder: string): void {
  const refuse = (problem: string, allowed: string[]): never => {
    const listed = allowed.slice(0, 20).join(", ") || "nothing further";
    throw new InputError(`${holder}: ${JSON.stringify(name)} ${problem}. Allowed: ${listed}`);
  };
  let value: unknown = result;
  for (const step of stepsOf(name)) {
    const part = partNamed(value, step);
    if (part === undefined) {
      refuse(`names ${JSON.stringify(step)}, which the result lacks`, namesOf(value));
    }
    value = part;
  }
  if (figureIn(result, name) !== undefined) return;
  refuse(
    "is not one figure",
    namesOf(value).map((part) => `${name}.${part}`),
  );
}

export function describeFigure(name: string): FigureInfo {
  const steps = stepsOf(name);
  const owners: string[] = [];
  let field: FieldSchema | undefined = RESULT;
  for (const step of steps) {
    if (field?.items) owners.push(`of ${step}`);
    else if (field === RESULT && step === "reverse") owners.push("in reverse");
    else if (field === RESULT && step === "fluid") owners.push("in the fluid model");
    field = field?.items ?? (partNamed(field?.properties, step) as FieldSchema | undefined);
  }
  const label = field?.["x-label"] ? [field["x-label"], ...owners.reverse()].join(" ") : name;
  const unit = field?.["x-unit"] ?? "";
  if (unit === "fraction") return { name, label, unit: "%", factor: 100, show: formatPercent };
  const showQuantity = (value: number | null): string => formatQuantity(value, unit);
  const show = steps.at(-1) === "fairness" ? formatFairness : showQuantity;
  return { name, label, unit, factor: 1, show };
}

/** Those that the scenario's sweep shows. */
export function shownFigures(scenario: Scenario): FigureInfo[] {
  return [...new Set(locate(scenario, "figure.results")?.value as string[])].map(describeFigure);
}

/** Such as "0.93 ± 0.02". The margin has the mean's decimals, and is left out if it rounds away. */
export function showEstimate(figure: FigureInfo, mean: number, margin: number | undefined): string {
  const [, number = "", unit = ""] = figure.show(mean).match(/^(\S*?)(%| .*)?$/) ?? [];
  const decimals = number.split(".")[1]?.length ?? (Math.abs(Number(number)) < 100 ? 1 : 0);
  const shown = Number(((margin ?? 0) * figure.factor).toFixed(decimals));
  return shown > 0 ? `${number} ± ${shown}${unit}` : number + unit;
}

/** Every figure that the scenario's result will have. Without `copies`, only a group's totals. */
export function figureNames(scenario: Scenario, { copies }: { copies: boolean }): string[] {
  const { flows, groups, reverse, fluid } = RESULT.properties ?? {};
  const under = (prefix: string, holder: FieldSchema | undefined): string[] =>
    Object.entries(holder?.properties ?? {})
      .filter(([, field]) => field["x-label"])
      .map(([name]) => prefix + name);
  const ofFlows = scenario.flows.flatMap(({ id, count }) => {
    if (typeof count !== "number") return under(`flows.${id}.`, flows?.items);
    const ofCopies = Array.from({ length: copies ? count : 0 }, (_, copy) =>
      under(`flows.${id}-${copy + 1}.`, flows?.items),
    );
    return [...under(`groups.${id}.`, groups?.items), ...ofCopies.flat()];
  });
  return [
    ...under("", RESULT),
    ...(scenario.reverseLink ? under("reverse.", reverse) : []),
    ...(scenario.fluidModel ? under("fluid.", fluid) : []),
    ...ofFlows,
  ];
}

function stepsOf(name: string): string[] {
  return name.split(".").map((step) => step.trim());
}

function partNamed(value: unknown, step: string): unknown {
  const parts = partsOf(value);
  const lowered = step.toLowerCase();
  const part =
    parts.find(([name]) => name === step) ?? parts.find(([name]) => name.toLowerCase() === lowered);
  return part?.[1];
}

function partsOf(value: unknown): [string, unknown][] {
  if (Array.isArray(value)) return value.map((item: { id: string }) => [item.id, item]);
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).filter(([name]) => name !== "id");
}

function namesOf(value: unknown): string[] {
  return partsOf(value).map(([name]) => name);
}

/** All of a result's figures by name. */
export function flatten(value: unknown, prefix = ""): [string, number | null][] {
  return partsOf(value).flatMap(([name, part]) =>
    typeof part === "number" || part === null
      ? [[prefix + name, part] as [string, number | null]]
      : flatten(part, `${prefix}${name}.`),
  );
}
