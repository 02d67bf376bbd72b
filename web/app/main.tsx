import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { loadEngine } from "../sim/engine.ts";
import wasmUrl from "../sim/generated/engine_bg.wasm?url";
import { messageOf } from "../sim/input-error.ts";
import { browserHost, browserPool } from "../worker/browser.ts";
import { App } from "./App.tsx";
import { createPlayground } from "./playground/playground.ts";
import { DEFAULT_PRESET } from "./playground/presets.ts";
import { followAddress } from "./sharing/address.ts";

const root = createRoot(document.getElementById("root") as HTMLElement);

async function start(): Promise<void> {
  const wasm = await (await fetch(wasmUrl)).arrayBuffer();
  // This thread only checks and edits scenarios with its copy. The worker runs them.
  await loadEngine(wasm);
  const playground = createPlayground(
    browserHost(wasm),
    browserPool(wasm),
    DEFAULT_PRESET.scenario,
  );
  await followAddress(playground);
  root.render(
    <StrictMode>
      <App playground={playground} />
    </StrictMode>,
  );
}

start().catch((error: unknown) => {
  root.render(
    <p className="notice" role="alert">
      cwndlab could not load its simulator: {messageOf(error)}
    </p>,
  );
});
