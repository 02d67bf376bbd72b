// The docs' figures. In Markdown each is a still that links to its scenario:
// [![alt](stills/NAME.svg)](SCENARIO.json)

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cwndlab } from "./library.mjs";
import { root } from "./shell.mjs";
import { filesUnder } from "./stamp.mjs";

/** That of the manual's column. */
const WIDTH = 720;
const FIGURE = /\[!\[[^\]]*\]\(([^)\s]*stills\/[^)\s]+\.svg)\)\]\(([^)\s]+\.json)[^)]*\)/g;

/** Each still's scenario file. Both are paths from the project's root. */
export function stillSources() {
  const pages = filesUnder("docs").filter((file) => file.endsWith(".md"));
  return new Map(
    pages.flatMap((page) => {
      const prose = readFileSync(join(root, page), "utf8").replace(/```.*?```|`.*?`/gs, "");
      return [...prose.matchAll(FIGURE)].map(([, still = "", scenario = ""]) => [
        join(dirname(page), still),
        join(dirname(page), scenario),
      ]);
    }),
  );
}

/** @param {string} scenarioFile */
export function drawStill(scenarioFile) {
  const text = readFileSync(join(root, scenarioFile), "utf8");
  return cwndlab.plot(text, { width: WIDTH, theme: "auto" });
}
