import { expect, test } from "vitest";
import { referencePage } from "../scripts/lib/reference.mjs";
import { validationPage } from "../scripts/lib/validation.mjs";
import { check } from "../web/index.ts";
import { textOf } from "./scenarios.ts";

test("the reference page is what the Rust types give today (npm run docs writes it)", () => {
  expect(textOf("docs/reference.md")).toBe(referencePage());
});

test("the validation page shows what the engine gives today (npm run docs writes it)", async () => {
  expect(textOf("docs/validation.md")).toBe(await validationPage());
});

test("the manual's example scenario runs, and holds its bands", async () => {
  const [, example] = textOf("docs/scenarios.md").match(/```json\n(.*?)```/s);
  expect(await check(example)).toMatchObject({ holds: true, verdicts: [expect.anything()] });
});
