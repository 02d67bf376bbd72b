import { isRefusal } from "../sim/input-error.ts";
import type { WorkerHost } from "./host.ts";
import type { Job, Progress } from "./protocol.ts";

export interface LaneListener<S, R> {
  onProgress(job: Job, progress: Progress<S, R>): void;
  onFailure(error: unknown, job: Job): void;
}

let lanesMade = 0;

/**
 * Runs the newest job that it has been given. A slice in progress is always finished and
 * reported, so a dragged slider draws pictures however fast it moves.
 */
export class Lane<S, R> {
  readonly #id = lanesMade++;
  readonly #host: WorkerHost;
  readonly #listener: LaneListener<S, R>;
  #wanted: Job | undefined;
  #busy = false;

  constructor(host: WorkerHost, listener: LaneListener<S, R>) {
    this.#host = host;
    this.#listener = listener;
  }

  /** Without a job, it drops the one it has. */
  run(job: Job | undefined): void {
    this.#wanted = job;
    if (!this.#busy) void this.#work();
  }

  async #work(): Promise<void> {
    this.#busy = true;
    let begun: Job | undefined;
    let failed: Job | undefined;
    for (let job = this.#wanted; job || begun; job = this.#wanted) {
      try {
        begun = await this.#step(job, begun);
      } catch (error) {
        // A new worker gets one try at the same job, unless the fault is the job's own.
        if (job && (job === failed || isRefusal(error))) {
          this.#finish(job);
          this.#listener.onFailure(error, job);
        }
        [failed, begun] = [job, undefined];
      }
    }
    this.#busy = false;
  }

  /** Returns the job that the worker still holds afterwards. */
  async #step(job: Job | undefined, begun: Job | undefined): Promise<Job | undefined> {
    if (!job) {
      if (begun) await this.#host.call(begun, (simulator) => simulator.abandon(this.#id));
      return undefined;
    }
    const progress = await this.#host.call(job, (simulator) =>
      job === begun ? simulator.resume(this.#id) : simulator.begin(this.#id, job),
    );
    if (progress.done) this.#finish(job);
    this.#listener.onProgress(job, progress as Progress<S, R>);
    return progress.done ? undefined : job;
  }

  #finish(job: Job): void {
    if (this.#wanted === job) this.#wanted = undefined;
  }
}
