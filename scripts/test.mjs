import { setUp } from "./lib/build.mjs";
import { cargo } from "./lib/rust.mjs";
import { must, tool } from "./lib/shell.mjs";

await setUp();
cargo(["test", "--locked", "--quiet", "--package", "cwndlab-core"], { stdio: "inherit" });
// The tests compare this native build with the wasm.
cargo(["build", "--locked", "--quiet", "--package", "xtask"]);
must(tool("vitest", "run"), { stdio: "inherit" });
must(tool("playwright", "test"), { stdio: "inherit" });
