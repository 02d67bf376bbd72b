import locales from "@react-aria/optimize-locales-plugin";
import react from "@vitejs/plugin-react";
import type { PluginOption } from "vite";
import { quickJsLoader } from "./quickjs.ts";
import { sharedSchemas } from "./shared-schemas.ts";

/** What the page, the single file and the embed have in common. */
export function browserPlugins(): PluginOption[] {
  // The page is in English, so React Aria's words for screen readers should be too.
  return [react(), locales.vite({ locales: ["en-US"] }), sharedSchemas(), quickJsLoader()];
}
