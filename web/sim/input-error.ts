/** Something that the user gave is wrong. The message says what, and what is allowed. */
export class InputError extends Error {
  override name = "InputError";
}

/** In the words of a scenario's own errors. */
export function refuse(name: string, value: unknown, problem: string, allowed: string): never {
  const shown = typeof value === "number" ? String(value) : JSON.stringify(value);
  throw new InputError(`${name}: ${shown} ${problem}. Allowed: ${allowed}`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An `InputError` that has come from a worker has kept only its name. */
export function isRefusal(error: unknown): error is Error {
  return error instanceof Error && error.name === "InputError";
}

/** Tries something with a user's input, and returns why it was refused, if it was. */
export function refusalOf(attempt: () => void): string | undefined {
  try {
    attempt();
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
