// An axis's values, and a case's settings, as they are typed and shown in a box.

import { typedNumber } from "../../figure/controls/typed-number.ts";
import { InputError } from "../../sim/input-error.ts";
import type { Changes } from "../../sim/types.ts";

export function formatList(values: unknown[]): string {
  return values.map((value) => (value === null ? "off" : String(value))).join(", ");
}

/** Such as "10, 20 50 ms; off". */
export function parseList(text: string, unit: string): unknown[] {
  const words = text
    .split(/[\s,;]+/)
    .filter((word) => word !== "" && word.toLowerCase() !== unit.toLowerCase());
  return words.map((word) => {
    const value = /^(off|null)$/i.test(word) ? null : typedNumber(word, unit);
    if (typeof value !== "string") return value;
    throw new InputError(
      `${JSON.stringify(word)} is not a number. Allowed: numbers, or off, with commas between them`,
    );
  });
}

export function formatSettings(changes: Changes = {}): string {
  return Object.entries(changes)
    .map(([path, value]) => `${path} = ${JSON.stringify(value)}`)
    .join("; ");
}

/** Such as "link.rateMbps = 2; link.queue.kind = codel". A value is JSON, or else a bare word. */
export function parseSettings(text: string): Changes {
  const settings = text.match(/(?:"(?:[^"\\]|\\.)*"|[^;\n])+/g) ?? [];
  const pairs = settings
    .filter((it) => it.trim() !== "")
    .map((setting) => {
      const [, path, value] = setting.match(/^([^=]+)=(.+)$/s) ?? [];
      if (!path || !value) {
        throw new InputError(
          `${JSON.stringify(setting.trim())} sets nothing. Allowed: path = value, with ; between settings`,
        );
      }
      return [path.trim(), parseValue(value.trim())];
    });
  return Object.fromEntries(pairs);
}

function parseValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return typedNumber(text, "");
  }
}
