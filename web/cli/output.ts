// Where a command's file goes.

import { mkdir, writeFile } from "node:fs/promises";
import { dirname, extname } from "node:path";
import { getSystemErrorMap } from "node:util";
import { InvalidArgumentError, Option } from "commander";
import { InputError } from "../sim/input-error.ts";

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
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    const [, reason = message] = getSystemErrorMap().get(errno) ?? [];
    throw new InputError(`${path}: cannot be written: ${reason}`);
  }
}
