/** Something that the user gave is wrong. The message says what, and what is allowed. */
export class InputError extends Error {
  override name = "InputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An `InputError` that has come from a worker has kept only its name. */
export function isRefusal(error: unknown): error is Error {
  return error instanceof Error && error.name === "InputError";
}
