import { availableParallelism } from "node:os";
import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/lib/browser.mjs";

// Chromium's emulated GPU, and the pages that it loads ahead for itself, double a test's cost.
const LEAN = [
  "--disable-gpu",
  "--disable-software-rasterizer",
  "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
];

export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  workers: Math.max(2, Math.floor(availableParallelism() / 2)),
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions: { ...launchOptions({ mayBeShell: true }), args: LEAN },
    viewport: { width: 1366, height: 768 },
  },
});
