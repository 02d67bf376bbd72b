import { formatScenario } from "../../sim/scenario-file.ts";
import type { AnyScenario } from "../../sim/types.ts";

const TYPES = { json: "application/json", csv: "text/csv", html: "text/html" };

export function saveScenario(scenario: AnyScenario): void {
  saveFile(scenario, "json", formatScenario(scenario));
}

/** The file is named after the scenario. */
export function saveFile(
  { title }: AnyScenario,
  extension: keyof typeof TYPES,
  text: string,
  suffix = "",
): void {
  const words = title?.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["scenario"];
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([text], { type: TYPES[extension] }));
  anchor.download = `${words.join("-").slice(0, 60)}${suffix}.${extension}`;
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}
