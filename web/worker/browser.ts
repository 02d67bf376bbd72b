import InlineWorker from "./entry.ts?worker&inline";
import { WorkerHost } from "./host.ts";

/** An inline classic worker: the one form that also starts from another origin and from file://. */
export function browserHost(wasm: ArrayBuffer): WorkerHost {
  return new WorkerHost(() => new InlineWorker(), wasm);
}
