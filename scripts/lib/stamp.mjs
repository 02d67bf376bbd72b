import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.mjs";

/**
 * The files at or under a path from the project's root, apart from Cargo's output.
 * @param {string} path
 * @returns {string[]}
 */
export function filesUnder(path) {
  if (!statSync(join(root, path)).isDirectory()) return [path];
  const names = readdirSync(join(root, path)).filter((name) => name !== "target");
  return names.sort().flatMap((name) => filesUnder(join(path, name)));
}

/**
 * Makes the `output` folder, unless it was last made from these same inputs.
 * @param {string} output
 * @param {string[]} inputs
 * @param {() => void | Promise<void>} make
 */
export async function whenChanged(output, inputs, make) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesUnder)) {
    hash.update(file).update(readFileSync(join(root, file)));
  }
  const digest = hash.digest("hex");
  const stamp = join(root, output, ".stamp");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  rmSync(stamp, { force: true });
  await make();
  writeFileSync(stamp, digest);
}
