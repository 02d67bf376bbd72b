import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import which from "which";
import { aptInstall, attempt, fail, say, tool } from "./shell.mjs";

const DOWNLOAD_TIME_LIMIT_MS = 180_000;
const BROWSERS = ["chromium", "google-chrome", "chromium-browser"];
/** It runs the tests in three quarters of the time, but cannot measure memory. */
const HEADLESS_SHELL = "chromium-headless-shell";

/** @param {string[]} names */
function findChromium(names) {
  const onPath = names.map((name) => which.sync(name, { nothrow: true }));
  const places = [process.env.CWNDLAB_CHROMIUM, ...onPath, chromium.executablePath()];
  return places.find((place) => place && existsSync(place)) ?? undefined;
}

/** @param {string[]} names The first is also the name of Debian's package. */
function installChromium(names) {
  say("installing Chromium");
  const download = tool("playwright", "install", "chromium", "--no-shell");
  if (!attempt(download, { timeout: DOWNLOAD_TIME_LIMIT_MS })) {
    // Stills are laid out for Helvetica's widths, which Liberation Sans has.
    aptInstall([...names.slice(0, 1), "fonts-dejavu-core", "fonts-liberation"]);
  }
  return findChromium(names);
}

/** How Playwright should start Chromium, which this installs if there is none. */
export function launchOptions({ mayBeShell = false } = {}) {
  const names = mayBeShell ? [HEADLESS_SHELL, ...BROWSERS] : BROWSERS;
  const executablePath =
    findChromium(names) ??
    installChromium(names) ??
    fail("this needs Chromium or Chrome. Install one, or set CWNDLAB_CHROMIUM to its path.");
  return { executablePath };
}
