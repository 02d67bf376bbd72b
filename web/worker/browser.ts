import InlineWorker from "./entry.ts?worker&inline";
import { type Spawn, WorkerHost } from "./host.ts";
import { Pool } from "./pool.ts";

/** Each holds its own copy of the engine. */
const MOST_POOLED = 16;

/** An inline classic worker: the one form that also starts from another origin and from file://. */
const spawn: Spawn = (onDeath) => {
  const worker = new InlineWorker();
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    onDeath(new Error(event.message || "the worker stopped"));
  });
  return { endpoint: worker, terminate: () => worker.terminate() };
};

export function browserHost(wasm: ArrayBuffer): WorkerHost {
  return new WorkerHost(spawn, wasm);
}

export function browserPool(wasm: ArrayBuffer): Pool {
  return new Pool(spawn, wasm, Math.min(navigator.hardwareConcurrency || 2, MOST_POOLED));
}
