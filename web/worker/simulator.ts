import { transfer } from "comlink";
import { loadEngine, Simulation } from "../sim/engine.ts";
import type { Progress, Simulator } from "./protocol.ts";

/** Long enough that most runs arrive whole, short enough that a long one soon gives way. */
const SLICE_MS = 200;

export function createSimulator(): Simulator {
  const lanes = new Map<number, Simulation>();

  function abandon(lane: number): void {
    lanes.get(lane)?.free();
    lanes.delete(lane);
  }

  function resume(lane: number): Progress {
    const simulation = lanes.get(lane);
    if (!simulation) throw new Error(`lane ${lane} has no job`);
    const deadline = performance.now() + SLICE_MS;
    let done = false;
    while (!done && performance.now() < deadline) done = simulation.advance();
    const progress = { series: simulation.series(), result: simulation.result(), done };
    if (done) abandon(lane);
    const { series } = progress;
    const column = series && ("cells" in series ? series.cells.peer : series.links[0]?.rateMbps);
    return transfer(progress, column ? [column.buffer] : []);
  }

  return {
    load: loadEngine,
    async begin(lane, { scenario, request }) {
      abandon(lane);
      lanes.set(lane, await Simulation.start(scenario, request));
      return resume(lane);
    },
    resume,
    abandon,
  };
}
