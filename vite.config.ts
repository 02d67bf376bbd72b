import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  // React Aria adds a style sheet of its own for touch handling.
  "style-src 'self' 'unsafe-inline'",
  "base-uri 'none'",
];

/** Only in the built page: Vite's development server needs an inline script. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY.join("; ") } },
  ],
};

// The page. Its paths are relative, so it works from any folder of any static host.
export default defineConfig({
  root: "web/app",
  base: "./",
  publicDir: "../../public",
  assetsInclude: ["**/*.wasm"],
  plugins: [react(), contentSecurityPolicy],
  worker: { format: "iife" },
  build: { outDir: "../../dist/site", emptyOutDir: true, chunkSizeWarningLimit: 900 },
});
