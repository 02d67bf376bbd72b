import { setUp } from "./lib/build.mjs";
import { attempt } from "./lib/shell.mjs";

await setUp();
const serve = [process.execPath, "dist/lib/cli.js", "serve", "--open", ...process.argv.slice(2)];
process.exitCode = attempt(serve, { stdio: "inherit" }) ? 0 : 1;
