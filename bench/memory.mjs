// Whether the page's memory stays flat while a slider is dragged.

import { chromium } from "@playwright/test";
import { launchOptions } from "../scripts/lib/browser.mjs";
import { cwndlab } from "../scripts/lib/library.mjs";

const ROUNDS = 5;
const MOVES_PER_ROUND = 250;

const playground = await cwndlab.serve({ port: 0 });
const browser = await chromium.launch({
  ...launchOptions(),
  // The measure counts the workers and their wasm. With this it collects garbage at once.
  args: ["--enable-blink-features=ForceEagerMeasureMemory"],
});
try {
  const page = await browser.newPage({
    viewport: { width: 1366, height: 768 },
    reducedMotion: "reduce",
  });
  // It is offered only to a cross-origin isolated page.
  await page.route(playground.url, async (route) => {
    const response = await route.fetch();
    const headers = {
      ...response.headers(),
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-embedder-policy": "require-corp",
    };
    await route.fulfill({ response, headers });
  });
  await page.goto(playground.url);
  const track = page.getByRole("slider", { name: "Target" }).first().locator("../../..");
  /** @type {Record<string, number>} */
  const megabytes = {};
  for (let round = 0; round < ROUNDS; round++) {
    const { x = 0, y = 0, width = 0, height = 0 } = (await track.boundingBox()) ?? {};
    await track.hover();
    await page.mouse.down();
    for (let move = 0; move < MOVES_PER_ROUND; move++) {
      await page.mouse.move(x + (width * ((move * 7) % 50)) / 50, y + height / 2);
    }
    await page.mouse.up();
    await page.locator("[aria-busy=true]").waitFor({ state: "detached" });
    const { bytes } = await page.evaluate("performance.measureUserAgentSpecificMemory()");
    megabytes[`${(round + 1) * MOVES_PER_ROUND} moves`] = Number((bytes / 1e6).toFixed(1));
  }
  console.log("The page's memory with its worker's, in MB, as a slider is dragged");
  console.table(megabytes);
} finally {
  await browser.close();
  await playground.close();
}
