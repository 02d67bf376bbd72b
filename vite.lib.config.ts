import { defineConfig } from "vite";

// The library and the command. The wasm is inlined, so a bundler needs no set-up for it.
export default defineConfig({
  publicDir: false,
  assetsInclude: ["**/*.wasm"],
  build: {
    ssr: true,
    outDir: "dist/lib",
    rolldownOptions: {
      input: { index: "web/index.ts", node: "web/node.ts", cli: "web/cli/main.ts" },
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});
