import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Plugin } from "vite";

const PACKAGE = "@jitl/quickjs-wasmfile-release-sync";

/**
 * The sandbox hands QuickJS its wasm, so one loader serves Node and browsers alike: the one that
 * names no file. The browser's own would have the bundler put in a second copy of the wasm.
 */
export function quickJsLoader(): Plugin {
  const folder = dirname(createRequire(import.meta.url).resolve(`${PACKAGE}/package.json`));
  return {
    name: "quickjs-loader",
    config: () => ({
      resolve: {
        alias: {
          [`${PACKAGE}/emscripten-module`]: join(folder, "dist/emscripten-module.cloudflare.cjs"),
        },
      },
    }),
  };
}
