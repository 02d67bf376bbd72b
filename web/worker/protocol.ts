import type { Result, Scenario, Series, SeriesRequest } from "../sim/types.ts";

export interface Job {
  scenario: Scenario;
  /** Without one, it has only a result. */
  request: SeriesRequest | null;
}

/** A run so far. */
export interface Progress {
  series: Series | null;
  result: Result | null;
  done: boolean;
}

/** A lane runs one job at a time, for one owner. Each call runs one slice of it. */
export interface Simulator {
  load(wasm: BufferSource): Promise<void>;
  /** Abandons the lane's earlier job. */
  begin(lane: number, job: Job): Progress;
  resume(lane: number): Progress;
  abandon(lane: number): void;
}
