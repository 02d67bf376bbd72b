import { setUp } from "./lib/build.mjs";
import { cargo } from "./lib/rust.mjs";
import { must, tool } from "./lib/shell.mjs";

await setUp();
cargo(["test", "--locked", "--quiet", "--package", "cwndlab-core"], { stdio: "inherit" });
// The tests compare this native build with the wasm.
cargo(["build", "--locked", "--quiet", "--package", "xtask"]);
must(tool("vitest", "run"), { stdio: "inherit" });
// The library can be imported only once it has been built.
const { GALLERY_FILES } = await import("./lib/papers.mjs");
must([process.execPath, "dist/lib/cli.js", "check", ...GALLERY_FILES], { stdio: "inherit" });
must(tool("playwright", "test"), { stdio: "inherit" });
