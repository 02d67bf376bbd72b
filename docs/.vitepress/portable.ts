// VitePress wants an absolute base. It is given one that no page has, which is then made relative.

import { posix } from "node:path";

export const SITE = "/__site__/";
export const BASE = `${SITE}manual/`;

/** What VitePress adds for its own theme and router, which the manual does without. */
const UNUSED = [
  /<script(?![^>]*\ssrc=)[^>]*>.*?<\/script>/gs,
  /<link [^>]*vp-icons\.css[^>]*>/g,
  / style="position:relative;"/g,
];

export function portable(html: string, page: string): string {
  const folder = posix.dirname(BASE + page);
  return UNUSED.reduce((rest, unused) => rest.replace(unused, ""), html).replace(
    new RegExp(`(?<= (?:href|src)=")${SITE}[^"]*`, "g"),
    (path) => posix.relative(folder, path),
  );
}
