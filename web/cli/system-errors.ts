// Turns the system's refusals into the user's errors.

import { getSystemErrorMap } from "node:util";
import { InputError, messageOf } from "../sim/input-error.ts";

export function unreadable(error: unknown): never {
  throw new InputError(`cannot be read: ${reasonOf(error) ?? messageOf(error)}`);
}

/** An error that is not the system's passes through. */
export function unwritable(path: string, error: unknown): never {
  const reason = reasonOf(error);
  throw reason ? new InputError(`${path}: cannot be written: ${reason}`) : error;
}

function reasonOf(error: unknown): string | undefined {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
}
