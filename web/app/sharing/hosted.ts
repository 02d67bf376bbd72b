// A scenario that came from a hosted file keeps that file's short link, until it is edited.

import { openLink } from "../../sim/hosted-file.ts";
import { toFileFragment, toFragment } from "../../sim/link.ts";
import type { AnyScenario } from "../../sim/types.ts";

const files = new WeakMap<AnyScenario, string>();

export async function readLink(link: string): Promise<AnyScenario> {
  const { scenario, file } = await openLink(link, location.href);
  if (file) files.set(scenario, file);
  return scenario;
}

export function fileOf(scenario: AnyScenario): string | undefined {
  return files.get(scenario);
}

export function fragmentOf(scenario: AnyScenario): string {
  const file = fileOf(scenario);
  return file ? toFileFragment(file) : toFragment(scenario);
}
