import { defineConfig } from "vite";

// The library and the command. The wasm is inlined, so a bundler needs no set-up for it.
export default defineConfig({
  publicDir: false,
  assetsInclude: ["**/*.wasm"],
  // Only the few functions in use are taken from these, so that the command starts quickly.
  ssr: { noExternal: [/^d3/, "internmap", "delaunator", "robust-predicates", "comlink"] },
  build: {
    ssr: true,
    outDir: "dist/lib",
    rolldownOptions: {
      input: {
        index: "web/index.ts",
        node: "web/node.ts",
        cli: "web/cli/main.ts",
        worker: "web/cli/worker.ts",
      },
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});
