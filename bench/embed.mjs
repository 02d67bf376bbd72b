// How smoothly a page of twenty autoplaying figures scrolls, and how many workers it starts.

import { readdirSync, readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { max, median, quantile, range } from "d3";
import { launchOptions } from "../scripts/lib/browser.mjs";
import { cwndlab } from "../scripts/lib/library.mjs";

const FIGURES = 20;
const PIXELS_PER_S = 1000;
/** At 60 Hz, a frame that took this long has missed its turn. */
const LATE_MS = 25;
const PRESETS = new URL("../public/presets/", import.meta.url);

/**
 * Runs in the page. Scrolls to one end, and gives the time that each frame took.
 * @param {number} pixelsPerS
 */
async function scroll(pixelsPerS) {
  const frames = [];
  let beforeMs = await new Promise(requestAnimationFrame);
  const room = () =>
    pixelsPerS > 0 ? document.documentElement.scrollHeight - innerHeight - scrollY : scrollY;
  while (room() > 1) {
    const nowMs = await new Promise(requestAnimationFrame);
    scrollBy(0, (pixelsPerS * (nowMs - beforeMs)) / 1e3);
    frames.push(nowMs - beforeMs);
    beforeMs = nowMs;
  }
  return frames;
}

const site = await cwndlab.serve({ port: 0 });
const browser = await chromium.launch(launchOptions());
try {
  const runs = readdirSync(PRESETS)
    .map((name) => JSON.parse(readFileSync(new URL(name, PRESETS), "utf8")))
    .filter((scenario) => !scenario.sweep);
  const links = await Promise.all(range(FIGURES).map((at) => cwndlab.link(runs[at % runs.length])));
  const figures = links.map(
    (link) => `<p style="height: 200px"></p><cwnd-lab src="${link}" autoplay></cwnd-lab>`,
  );
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  const body = `<!doctype html><script src="embed.js"></script><body style="width: 760px; margin: auto">${figures.join("")}`;
  await page.route("**/figures.html", (route) => route.fulfill({ body, contentType: "text/html" }));
  await page.goto(`${site.url}figures.html`);
  await page.getByRole("button", { name: "Pause" }).first().click({ trial: true });

  // The main thread's own time, which other work on the machine does not add to.
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busyMs = async () => {
    const { metrics } = await devTools.send("Performance.getMetrics");
    return 1e3 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
  };

  for (const [name, direction] of Object.entries({ "down, as they start": 1, "up again": -1 })) {
    const busyBeforeMs = await busyMs();
    const frames = await page.evaluate(scroll, direction * PIXELS_PER_S);
    const workMs = ((await busyMs()) - busyBeforeMs) / frames.length;
    const late = (100 * frames.filter((ms) => ms > LATE_MS).length) / frames.length;
    const [usual, slow, worst] = [median(frames), quantile(frames, 0.95), max(frames)].map((ms) =>
      ms?.toFixed(0),
    );
    console.log(
      `Scrolling ${name}: frames of ${usual} ms (median), ${slow} ms (95%) and ${worst} ms (worst); ${late.toFixed(1)}% late. The main thread works ${workMs.toFixed(1)} ms a frame.`,
    );
  }
  const drawn = await page.locator("cwnd-lab:has(canvas)").count();
  console.log(`Figures drawn: ${drawn} of ${FIGURES}. Workers: ${page.workers().length}.`);
} finally {
  await browser.close();
  await site.close();
}
