// Where a command's file goes.

import { mkdir, writeFile } from "node:fs/promises";
import { dirname, extname } from "node:path";
import { InvalidArgumentError, Option } from "commander";
import { unwritable } from "./system-errors.ts";

const STANDARD_OUTPUT = "-";
/** These would promise another format, or write over a scenario. */
const FORMATS = [".svg", ".csv", ".png", ".jpg", ".jpeg", ".pdf", ".json", ".jsonc", ".xlsx"];

export function outputOption(extension: ".svg" | ".csv"): Option {
  return new Option(
    "-o, --output <file>",
    "the file to write (default: standard output)",
  ).argParser((path) => {
    const given = extname(path).toLowerCase();
    if (path !== "" && (given === extension || !FORMATS.includes(given))) return path;
    throw new InvalidArgumentError(
      `Allowed: a name that ends in ${extension}, or - for standard output`,
    );
  });
}

/** It makes any folders that the path lacks. */
export async function writeOutput(path: string | undefined, text: string): Promise<void> {
  if (path === undefined || path === STANDARD_OUTPUT) return void process.stdout.write(text);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  } catch (error) {
    unwritable(path, error);
  }
}
