import { type Remote, wrap } from "comlink";
import type { Simulator } from "./protocol.ts";

interface Running {
  worker: Worker;
  simulator: Remote<Simulator>;
  loading: Promise<void> | undefined;
  /** Fails the calls that wait for it. */
  waiting: Set<(error: unknown) => void>;
}

/** Owns the worker, and replaces it after any failure: a wasm that has trapped cannot go on. */
export class WorkerHost {
  readonly #spawn: () => Worker;
  readonly #wasm: ArrayBuffer;
  #running: Running | undefined;

  constructor(spawn: () => Worker, wasm: ArrayBuffer) {
    this.#spawn = spawn;
    this.#wasm = wasm;
  }

  call<T>(use: (simulator: Remote<Simulator>) => Promise<T>): Promise<T> {
    this.#running ??= this.#start();
    const running = this.#running;
    return new Promise((resolve, reject) => {
      running.waiting.add(reject);
      // At once if it can be: a promise's turn would come only after the page has rendered.
      const answer = running.loading?.then(() => use(running.simulator)) ?? use(running.simulator);
      answer
        .then(resolve, (error) => this.#bury(running, error))
        .finally(() => running.waiting.delete(reject));
    });
  }

  #start(): Running {
    const worker = this.#spawn();
    const simulator = wrap<Simulator>(worker);
    const running: Running = {
      worker,
      simulator,
      loading: simulator.load(this.#wasm).then(() => {
        running.loading = undefined;
      }),
      waiting: new Set(),
    };
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.#bury(running, new Error(event.message || "the worker stopped"));
    });
    return running;
  }

  #bury(running: Running, error: unknown): void {
    running.worker.terminate();
    if (this.#running === running) this.#running = undefined;
    for (const reject of running.waiting) reject(error);
  }
}
