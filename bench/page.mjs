// How soon the page redraws after a slider moves, and how smoothly it plays.

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { least, median, range } from "d3";
import { launchOptions } from "../scripts/lib/browser.mjs";
import { cwndlab } from "../scripts/lib/library.mjs";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {{ ms: number, frames: number }} Redraw */

const WARM_UP_MOVES = 10;
/** A shared machine has slow spells, so the quietest round is reported beside the whole. */
const ROUNDS = 25;
const MOVES_PER_ROUND = 9;
const MOVES = ROUNDS * MOVES_PER_ROUND;
const PLAYBACK_MS = 8000;
const PRESET = new URL("../public/presets/01-latecomer.json", import.meta.url);

/**
 * Runs in the page. Times the next pointer move until the plots hold the whole of the new run, and
 * counts the frames from the one that took the move to the one that shows it.
 * @returns {Promise<Redraw>}
 */
function nextRedraw() {
  return new Promise((resolve) => {
    const prototype = CanvasRenderingContext2D.prototype;
    const { clearRect } = prototype;
    let [movedAt, frames, drawnAt] = [0, 0, 0];
    const count = () => {
      if (drawnAt === 0) {
        frames++;
        requestAnimationFrame(count);
      } else {
        prototype.clearRect = clearRect;
        resolve({ ms: drawnAt - movedAt, frames });
      }
    };
    prototype.clearRect = function (...rectangle) {
      clearRect.apply(this, rectangle);
      queueMicrotask(() => {
        if (movedAt > 0 && !document.querySelector("[aria-busy=true]")) drawnAt = performance.now();
      });
    };
    const onMove = () => {
      movedAt = performance.now();
      requestAnimationFrame(count);
    };
    addEventListener("pointermove", onMove, { capture: true, once: true });
  });
}

/**
 * Drags the first flow's target to and fro.
 * @param {Page} page
 */
async function dragTarget(page) {
  const box = await page
    .getByRole("slider", { name: "Target" })
    .first()
    .locator("../../..")
    .boundingBox();
  if (!box) throw new Error("the target's slider is not on the page");
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  const redraws = [];
  for (let move = 0; move < WARM_UP_MOVES + MOVES; move++) {
    const redraw = page.evaluate(nextRedraw);
    await page.waitForTimeout(60);
    await page.mouse.move(x + (move % 2 === 0 ? 1 : -1) * (5 + (move % 20)), y);
    redraws.push(await redraw);
  }
  await page.mouse.up();
  const measured = redraws.slice(WARM_UP_MOVES);
  const rounds = range(ROUNDS).map((round) =>
    measured.slice(round * MOVES_PER_ROUND, (round + 1) * MOVES_PER_ROUND),
  );
  /** @type {(redraws: Redraw[], key: keyof Redraw) => number} */
  const typical = (redraws, key) => Math.round(median(redraws, (redraw) => redraw[key]) ?? 0);
  const best = least(rounds, (round) => typical(round, "ms")) ?? [];
  return {
    "best round, ms": typical(best, "ms"),
    "best round, frames": typical(best, "frames"),
    "all, ms": typical(measured, "ms"),
    "all, frames": typical(measured, "frames"),
  };
}

/**
 * Runs in the page.
 * @param {number} forMs
 * @returns {Promise<number>}
 */
function framesPerSecond(forMs) {
  return new Promise((resolve) => {
    requestAnimationFrame((first) => {
      let frames = 0;
      /** @param {number} now */
      const count = (now) => {
        frames++;
        if (now - first < forMs) requestAnimationFrame(count);
        else resolve((1000 * frames) / (now - first));
      };
      requestAnimationFrame(count);
    });
  });
}

const playground = await cwndlab.serve({ port: 0 });
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  const scenario = JSON.parse(readFileSync(PRESET, "utf8"));
  /** @type {Record<string, object>} */
  const table = {};
  for (const durationS of [300, 60]) {
    await page.goto(await cwndlab.link({ ...scenario, durationS }, playground.url));
    await page.getByRole("button", { name: "Pause" }).click();
    table[`${durationS} s at 10 Mbps`] = await dragTarget(page);
  }
  console.log(
    `From a slider's move to the redrawn run, in Chromium (medians; ${ROUNDS} rounds of ${MOVES_PER_ROUND} moves)`,
  );
  console.table(table);

  await page.getByRole("button", { name: "Restart" }).click();
  const rate = await page.evaluate(framesPerSecond, PLAYBACK_MS);
  console.log(`Playback: ${rate.toFixed(1)} frames a second`);
} finally {
  await browser.close();
  await playground.close();
}
