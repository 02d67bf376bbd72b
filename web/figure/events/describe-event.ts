import { formatQuantity } from "../../sim/format.ts";
import { controllerLabel, locate } from "../../sim/schema.ts";
import type { Scenario, ScenarioEvent } from "../../sim/types.ts";

/** An event in the controls' words, such as "late: Target τ → 50 ms". */
export function describeEvent(scenario: Scenario, { set, to }: ScenarioEvent): string {
  const field = locate(scenario, set)?.field;
  return `${describePath(scenario, set)} → ${describeValue(to ?? field?.default, field?.["x-unit"])}`;
}

export function describePath(scenario: Scenario, set: string): string {
  const [root = "", flow] = set.split(".");
  const owner =
    root !== "flows"
      ? root.replace("reverseLink", "reverse link")
      : flow === "*"
        ? "all flows"
        : flow;
  const field = locate(scenario, set)?.field;
  const name = [field?.["x-label"] ?? set.split(".").at(-1), field?.["x-symbol"]];
  return `${owner}: ${name.join(" ").trim()}`;
}

function describeValue(value: unknown, unit = ""): string {
  if (value === undefined || value === null || value === false) return "off";
  if (value === true) return "on";
  if (typeof value === "object" && "kind" in value) return controllerLabel(String(value.kind));
  return value === 1 ? formatQuantity(value, unit) : `${value} ${unit}`.trim();
}
