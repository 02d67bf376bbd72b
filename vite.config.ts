import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

// The page. Its paths are relative, so it works from any folder of any static host.
export default defineConfig({
  root: "web/app",
  base: "./",
  publicDir: "../../public",
  plugins: [react()],
  worker: { format: "iife" },
  build: { outDir: "../../dist/site", emptyOutDir: true, chunkSizeWarningLimit: 800 },
});
