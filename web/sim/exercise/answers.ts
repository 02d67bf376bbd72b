// Marks one written or chosen answer.

import { describeFigure, figureIn } from "../result-figures.ts";
import type { Answer, AnyResult, AnyScenario } from "../types.ts";
import { inputsAt } from "./settings.ts";

const USUAL_TOLERANCE = 0.05;
const NUMBER = /[-−]?(?:\d[\d.,]*\d|\d|[.,]\d+)(?:e[-+]?\d+)?/gi;

export interface Marking {
  /** Without a verdict, it is left for the lecturer. */
  isRight?: boolean;
  reason: string;
}

export function markAnswer(
  text: string,
  key: Answer | undefined,
  scenario: AnyScenario,
  result: AnyResult | undefined,
): Marking {
  if (text.trim() === "") return { isRight: false, reason: "no answer" };
  if (!key) return { reason: "to mark by hand" };
  if (key.is) {
    const isRight = plain(text) === plain(key.is);
    return { isRight, reason: isRight ? "right" : `wrong, it is ${JSON.stringify(key.is)}` };
  }
  const ofResult = key.of && result ? figureIn(result, key.of) : undefined;
  const right = key.number ?? ofResult ?? inputsAt(scenario, key.of ?? "")[0];
  const given = numberIn(text);
  if (typeof right !== "number") return { reason: `to mark by hand, as there is no ${key.of}` };
  const shown = Number(right.toPrecision(4));
  if (given === undefined)
    return { reason: `to mark by hand against ${shown}, as it is not one clear number` };
  // A fraction is shown in %, and may be answered either way.
  const isFraction = key.of && describeFigure(scenario, key.of).unit === "%";
  const readings = isFraction || text.includes("%") ? [given, given / 100] : [given];
  const slack = Math.abs(right) * (key.within ?? USUAL_TOLERANCE) * (1 + 1e-9);
  const isRight = readings.some((reading) => Math.abs(reading - right) <= slack);
  return { isRight, reason: isRight ? "right" : `wrong, it is ${shown}` };
}

function plain(text: string): string {
  return text.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ").replace(/\.$/, "");
}

/** "41,7 packets" is 41.7, but "1,500" could be either of two numbers. */
function numberIn(text: string): number | undefined {
  const [only, another] = text.match(NUMBER) ?? [];
  if (!only || another || /^[1-9]\d{0,2},\d{3}$/.test(only)) return undefined;
  const number = Number(only.replace("−", "-").replace(",", "."));
  return Number.isNaN(number) ? undefined : number;
}
