import { getSystemErrorMap } from "node:util";
import { InputError } from "../sim/input-error.ts";

/** Turns the system's refusal to write into the user's error. Any other passes through. */
export function unwritable(path: string, error: unknown): never {
  const [, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  throw reason ? new InputError(`${path}: cannot be written: ${reason}`) : error;
}
