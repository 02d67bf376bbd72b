import { createPlayer } from "../../figure/playback/player.ts";
import { SwarmFigure } from "../../figure/swarm/SwarmFigure.tsx";
import { createSwarmFeed } from "../../figure/swarm/swarm-feed.ts";
import type { SwarmScenario } from "../../sim/types.ts";
import type { Show, ShowSetting } from "./show.ts";

export function showSwarm({ engine, editor }: ShowSetting<SwarmScenario>): Show {
  const player = createPlayer({ fromS: 0, toS: 1 });
  player.setState({ computedS: Number.POSITIVE_INFINITY });
  const run = createSwarmFeed(engine.host);
  // A swarm's length is known only once it has run.
  run.subscribe(({ series }) => series && player.setSpan({ fromS: 0, toS: series.reachedS || 1 }));

  return {
    View: () => <SwarmFigure {...{ run, player }} />,
    player,
    subscribe: run.subscribe,
    work: () => run.show(editor.getState().shown),
    rest: run.cancel,
    progress() {
      const { series, result, progress, failure } = run.getState();
      const isDone = result !== undefined && progress === undefined;
      const hasPicture = series !== undefined;
      return { hasPicture, canPlay: isDone, failure, result: isDone ? () => result : undefined };
    },
  };
}
