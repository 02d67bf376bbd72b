// Reads an option's text. The library checks what it means.

import { InvalidArgumentError } from "commander";

export function parseNumber(text: string): number {
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Allowed: a number, with no unit");
}

export function parseList(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}
