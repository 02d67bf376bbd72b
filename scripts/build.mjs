import { build } from "./lib/build.mjs";

await build({ hasManual: !process.argv.includes("--no-manual") });
