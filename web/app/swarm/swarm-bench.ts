// The swarm's workbench. A swarm's length is known only once it has run, so the player follows it.

import { createPlayer } from "../../figure/playback/player.ts";
import { createSwarmFeed, type SwarmFeed } from "../../figure/swarm/swarm-feed.ts";
import type { SwarmScenario } from "../../sim/types.ts";
import type { WorkerHost } from "../../worker/host.ts";
import type { Pool } from "../../worker/pool.ts";
import { createScenarioStore } from "../workbench/scenario-store.ts";
import { createWorkbench, type Workbench } from "../workbench/workbench.ts";
import { editSwarm } from "./swarm-edits.ts";

export interface SwarmBench extends Workbench<SwarmScenario> {
  run: SwarmFeed;
}

export function createSwarmBench(host: WorkerHost, pool: Pool, first: SwarmScenario): SwarmBench {
  const player = createPlayer({ fromS: 0, toS: 1 });
  player.setState({ computedS: Number.POSITIVE_INFINITY });
  const store = createScenarioStore(first, () => 0, {
    edit: editSwarm,
    inForceAt: (scenario) => scenario,
    withViewOf: (_, step) => step,
  });
  const run = createSwarmFeed(host);
  let playsWhenDone = false;

  function follow(): void {
    const { series, progress } = run.getState();
    if (series) player.setSpan({ fromS: 0, toS: series.reachedS || 1 });
    if (series && progress === undefined && playsWhenDone) {
      playsWhenDone = false;
      player.restart();
    }
  }
  run.subscribe(follow);

  const workbench = createWorkbench<SwarmScenario>(
    {
      ...{ store, player, run },
      show: run.show,
      begin(how) {
        player.begin("whole");
        playsWhenDone = how === "play";
        follow();
      },
      rest() {
        player.pause();
        run.cancel();
      },
    },
    pool,
  );
  return { ...workbench, run };
}
