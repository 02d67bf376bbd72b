import { toUint8Array } from "js-base64";
import { startWorkers, type Workers } from "../worker/browser.ts";

/** All the figures of a page share them. */
let workers: Promise<Workers> | undefined;

export function startEngine(packed: string): Promise<Workers> {
  workers ??= unpack(packed).then((dumbbell) => startWorkers(dumbbell, fetchWhole));
  return workers;
}

async function fetchWhole(): Promise<ArrayBuffer> {
  return unpack((await import("../sim/generated/engine_bg.wasm?gzip")).default);
}

/** A wasm comes gzipped and in base64. */
function unpack(packed: string): Promise<ArrayBuffer> {
  const gzipped = new Blob([new Uint8Array(toUint8Array(packed))]).stream();
  return new Response(gzipped.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
