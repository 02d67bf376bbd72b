import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { loadEngine } from "../sim/engine.ts";
import wasmUrl from "../sim/generated/engine_bg.wasm?url";
import { messageOf } from "../sim/input-error.ts";
import { browserHost, browserPool } from "../worker/browser.ts";
import { App } from "./App.tsx";
import { createLab } from "./lab.ts";
import { followAddress } from "./sharing/address.ts";

const root = createRoot(document.getElementById("root") as HTMLElement);

async function start(): Promise<void> {
  const wasm = await (await fetch(wasmUrl)).arrayBuffer();
  // This thread only checks and edits scenarios with its copy. The worker runs them.
  await loadEngine(wasm);
  const lab = createLab(browserHost(wasm), browserPool(wasm));
  await followAddress(lab);
  root.render(
    <StrictMode>
      <App lab={lab} />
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
