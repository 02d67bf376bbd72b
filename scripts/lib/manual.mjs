import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { fail, root } from "./shell.mjs";

/**
 * Builds docs/ into a folder that works beside the playground, under any path of a static host.
 * It needs the engine's schema, and nothing else that is built. A dead link fails it.
 */
export function buildManual() {
  const folder = join(root, "dist/site/manual");
  rmSync(folder, { recursive: true, force: true });
  const vitepress = join(root, "node_modules/vitepress/bin/vitepress.js");
  const words = [vitepress, "build", "docs", "--outDir", folder];
  const { status, stdout, stderr } = spawnSync(process.execPath, words, {
    cwd: root,
    encoding: "utf8",
  });
  if (status !== 0) fail(`the manual could not be built:\n${stdout}${stderr}`);
}
