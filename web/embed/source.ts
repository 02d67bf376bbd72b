import { checkScenario } from "../sim/engine.ts";
import { fetchScenario, type Opened, openLink, resolve } from "../sim/hosted-file.ts";
import { InputError } from "../sim/input-error.ts";
import { isLink, readScenario } from "../sim/link.ts";
import type { Source } from "./protocol.ts";

export async function readSource(source: Source): Promise<Opened> {
  const here = document.baseURI;
  if ("given" in source) {
    const { given } = source;
    if (typeof given !== "string") return { scenario: checkScenario(given) };
    const isAddress = isLink(given) || given.startsWith("#");
    return isAddress ? openLink(given, here) : { scenario: readScenario(given) };
  }
  const { src } = source;
  if (src.trim() === "") {
    throw new InputError("src: is missing. Allowed: a share URL, or a scenario file's address");
  }
  // Even a damaged share URL is only ever decoded.
  if (/#|%23v\d/.test(src)) return openLink(src, here);
  // The page's author chose this file, so it may lie behind the same login as the page.
  return fetchScenario(resolve(src, here), "same-origin");
}
