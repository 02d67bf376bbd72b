import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import which from "which";
import { aptInstall, attempt, fail, say, tool } from "./shell.mjs";

const DOWNLOAD_TIME_LIMIT_MS = 180_000;

function findChromium() {
  // The headless shell comes first, since it runs the tests in three quarters of the time.
  const names = ["chromium-headless-shell", "chromium", "google-chrome", "chromium-browser"];
  const onPath = names.map((name) => which.sync(name, { nothrow: true }));
  const places = [process.env.CWNDLAB_CHROMIUM, ...onPath, chromium.executablePath()];
  return places.find((place) => place && existsSync(place)) ?? undefined;
}

function installChromium() {
  say("installing Chromium for the tests");
  const download = tool("playwright", "install", "chromium", "--no-shell");
  if (!attempt(download, { timeout: DOWNLOAD_TIME_LIMIT_MS })) {
    // Stills are laid out for Helvetica's widths, which Liberation Sans has.
    aptInstall(["chromium-headless-shell", "fonts-dejavu-core", "fonts-liberation"]);
  }
  return findChromium();
}

/** How Playwright should start Chromium, which this installs if there is none. */
export function launchOptions() {
  const executablePath =
    findChromium() ??
    installChromium() ??
    fail("the tests need Chromium or Chrome. Install one, or set CWNDLAB_CHROMIUM to its path.");
  return { executablePath };
}
