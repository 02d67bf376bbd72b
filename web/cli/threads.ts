import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { engineBytes } from "../sim/inlined-engine.ts";
import { InputError } from "../sim/input-error.ts";
import { type Runner, THIS_THREAD } from "../sim/run-sweep.ts";
import { hasScript } from "../sim/scripts.ts";
import type { Spawn } from "../worker/keeper.ts";
import { Pool } from "../worker/pool.ts";

const MOST_JOBS = 1024;

const spawn: Spawn = (onDeath) => {
  // The build puts it beside this module. The parent's options, such as --eval, are not for it.
  const worker = new Worker(new URL(/* @vite-ignore */ "worker.js", import.meta.url), {
    execArgv: [],
  });
  worker.on("error", onDeath);
  return { endpoint: nodeEndpoint(worker), terminate: () => void worker.terminate() };
};

/** Lends the job a thread for each core, or this many. */
export async function withThreads<T>(
  jobs: number | undefined,
  job: (runner: Runner) => Promise<T>,
): Promise<T> {
  const size = jobs ?? availableParallelism();
  if (!Number.isInteger(size) || size < 1 || size > MOST_JOBS) {
    throw new InputError(
      `jobs: ${size} is out of range. Allowed: a whole number from 1 to ${MOST_JOBS}`,
    );
  }
  const pool = new Pool({ plain: spawn, scripted: async () => spawn }, engineBytes(), size);
  // Only a thread can be stopped if its script is stuck.
  const alone: Runner = {
    size,
    run: (scenario) => (hasScript(scenario) ? pool : THIS_THREAD).run(scenario),
  };
  return job(size === 1 ? alone : pool).finally(() => pool.close());
}
