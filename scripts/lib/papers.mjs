// The table of the papers' claims, from the gallery's files and what the engine gives for them.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cwndlab } from "./library.mjs";
import { table } from "./reference.mjs";
import { root } from "./shell.mjs";

/** @type {(Omit<import("../../web/app/papers/gallery.ts").Paper, "figures"> & { figures: string[] })[]} */
const PAPERS = JSON.parse(readFileSync(join(root, "public/papers/index.json"), "utf8"));

export const GALLERY_FILES = PAPERS.flatMap(({ id, figures }) =>
  figures.map((name) => `public/papers/${id}/${name}.json`),
);

const INTRODUCTION = `The page's **Papers** gallery runs the figures of four papers on LEDBAT. Each figure is a
scenario file in \`public/papers\`, and this table is what those files give at the sizes that they open with.
Figures parted by slashes belong to the settings named before them, in order. In a sweep with several
seeds, each is a mean, and ± gives its 95% interval.

\`npx cwndlab check public/papers/*/*.json\` holds the files against their bands, and \`npm test\` runs it. A
band is the range within which an independent model and variants of it reproduce the figure, or else it
is worked from theory, such as a window over an RTT. No setting is tuned toward a paper's number, apart
from one row of Table 1 that says so.`;

/**
 * What `cwndlab check` says of each of the gallery's files.
 * @returns {(import("../../web/index.ts").Report & { file: string })[]}
 */
export function checkGallery() {
  const words = ["dist/lib/cli.js", "check", "--json", ...GALLERY_FILES];
  const { stdout, stderr } = spawnSync(process.execPath, words, {
    cwd: root,
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  if (stderr) throw new Error(stderr);
  return JSON.parse(stdout);
}

export function papersPage(reports = checkGallery()) {
  const rows = [["Figure", "Claim", "Paper", "Ours", "Verdict"]];
  for (const { id, shortTitle, figures } of PAPERS) {
    rows.push([`**${shortTitle}**`, "", "", "", ""]);
    for (const name of figures) {
      const file = `public/papers/${id}/${name}.json`;
      const scenario = JSON.parse(readFileSync(join(root, file), "utf8"));
      const link = `[${scenario.title?.replace(/:.*/, "")}](../${file})`;
      for (const { claim, paper, ours, verdict, why } of reports.find(
        (report) => report.file === file,
      )?.claims ?? []) {
        rows.push([
          link,
          claim,
          paper,
          ours,
          `**${cwndlab.VERDICT_LABELS[verdict]}.** ${why ?? ""}`.trim(),
        ]);
      }
    }
  }
  const blocks = [
    "# The papers",
    "<!-- `npm run docs` writes this page from the files in public/papers. Edit those, not this. -->",
    INTRODUCTION,
    table(rows),
    ...PAPERS.flatMap(({ title, authors, published, choices }) => [
      `## ${title}`,
      `${authors}. ${published}.`,
      choices.map((choice) => `- ${choice}`).join("\n"),
    ]),
  ];
  return `${blocks.join("\n\n")}\n`;
}
