import type { Remote } from "comlink";
import { InputError } from "../sim/input-error.ts";
import { hasScript } from "../sim/scripts.ts";
import { isSwarm } from "../sim/types.ts";
import { Keeper, type Spawn } from "./keeper.ts";
import type { Job, Simulator } from "./protocol.ts";

export interface Spawners {
  plain: Spawn;
  /** For a worker that can run scripts, whose code may have to be fetched first. */
  scripted(): Promise<Spawn>;
}

/** The wasm's two builds. */
export interface Engines {
  /** It checks any scenario, but runs no swarm. */
  dumbbell: BufferSource;
  /** It may have to be fetched first. */
  whole(): Promise<BufferSource>;
}

/** A slice takes a fraction of a second, unless a script is stuck where it cannot be interrupted. */
const SCRIPT_PATIENCE_MS = 20_000;
const STUCK = `a script was stopped: one of its built-in calls took over ${SCRIPT_PATIENCE_MS / 1e3} s`;

/** Sends each job to the worker that can run it. Scripts have their own, so they stall no other. */
export class WorkerHost {
  readonly #spawners: Spawners;
  readonly #engines: Engines;
  readonly #keepers = new Map<string, Keeper>();

  constructor(spawners: Spawners, engines: Engines) {
    this.#spawners = spawners;
    this.#engines = engines;
  }

  async call<T>({ scenario }: Job, use: (simulator: Remote<Simulator>) => Promise<T>): Promise<T> {
    const needs = { script: hasScript(scenario), swarm: isSwarm(scenario) };
    const spawn = needs.script ? await this.#spawners.scripted() : this.#spawners.plain;
    const wasm = needs.swarm ? await this.#engines.whole() : this.#engines.dumbbell;
    const name = JSON.stringify(needs);
    const keeper = this.#keepers.get(name) ?? new Keeper(spawn, wasm);
    this.#keepers.set(name, keeper);
    if (!needs.script) return keeper.call(use);
    const watchdog = setTimeout(() => keeper.close(new InputError(STUCK)), SCRIPT_PATIENCE_MS);
    return keeper.call(use).finally(() => clearTimeout(watchdog));
  }

  close(): void {
    for (const keeper of this.#keepers.values()) keeper.close(new Error("the worker was closed"));
  }
}
