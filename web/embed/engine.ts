import { toUint8Array } from "js-base64";
import { loadEngine } from "../sim/engine.ts";
import { browserHost, browserPool } from "../worker/browser.ts";
import type { WorkerHost } from "../worker/host.ts";
import type { Pool } from "../worker/pool.ts";

/** All the figures of a page share one worker for their runs, and one pool for their sweeps. */
export interface Engine {
  host: WorkerHost;
  pool: Pool;
}

let engine: Promise<Engine> | undefined;

/** Takes the wasm, gzipped and in base64. */
export function startEngine(packed: string): Promise<Engine> {
  engine ??= start(packed);
  return engine;
}

async function start(packed: string): Promise<Engine> {
  const gzipped = new Blob([new Uint8Array(toUint8Array(packed))]).stream();
  const wasm = await new Response(
    gzipped.pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  await loadEngine(wasm);
  return { host: browserHost(wasm), pool: browserPool(wasm) };
}
