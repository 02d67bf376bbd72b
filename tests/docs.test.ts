import { dirname } from "node:path";
import { expect, test } from "vitest";
import { GALLERY_FILES, papersPage } from "../scripts/lib/papers.mjs";
import { referencePage } from "../scripts/lib/reference.mjs";
import { validationPage } from "../scripts/lib/validation.mjs";
import { check } from "../web/index.ts";
import { filesIn, textOf } from "./scenarios.ts";

test("the reference page is what the Rust types give today (npm run docs writes it)", () => {
  expect(textOf("docs/reference.md")).toBe(referencePage());
});

test("the validation page shows what the engine gives today (npm run docs writes it)", async () => {
  expect(textOf("docs/validation.md")).toBe(await validationPage());
});

test("the papers' table shows what the gallery gives today (npm run docs writes it)", async () => {
  expect(textOf("docs/papers.md")).toBe(await papersPage());
}, 300_000);

test("the gallery lists every file in its folders", () => {
  expect(filesIn(...new Set(GALLERY_FILES.map(dirname))).sort()).toEqual(GALLERY_FILES.toSorted());
});

test.each(["scenarios", "sweeps"])(
  "the example in %s.md runs, and holds its bands",
  async (page) => {
    const [, example] = textOf(`docs/${page}.md`).match(/```json\n(.*?)```/s);
    expect(await check(example)).toMatchObject({ holds: true, verdicts: [expect.anything()] });
  },
);
