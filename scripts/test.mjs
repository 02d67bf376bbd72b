import { setUp } from "./lib/build.mjs";
import { cargo } from "./lib/rust.mjs";
import { must, tool } from "./lib/shell.mjs";

await setUp();
// With xtask selected too, Cargo picks the same features, and reuses what the build compiled.
const packages = ["--package", "cwndlab-core", "--package", "xtask"];
cargo(["test", "--locked", "--quiet", ...packages], { stdio: "inherit" });
// The tests compare this native build with the wasm.
cargo(["build", "--locked", "--quiet", "--package", "xtask"]);
must(tool("vitest", "run"), { stdio: "inherit" });
must(tool("playwright", "test"), { stdio: "inherit" });
