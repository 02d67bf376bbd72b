import { formatScenario } from "../../sim/scenario-file.ts";
import type { Scenario } from "../../sim/types.ts";

export function saveScenario(scenario: Scenario): void {
  const words = scenario.title?.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["scenario"];
  const file = new Blob([formatScenario(scenario)], { type: "application/json" });
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(file);
  anchor.download = `${words.join("-").slice(0, 60)}.json`;
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}
