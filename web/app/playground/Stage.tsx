import { Pin, PinOff } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import { Button } from "react-aria-components";
import { FeaturedControl } from "../../figure/controls/FeaturedControl.tsx";
import { Figure } from "../../figure/Figure.tsx";
import type { Player } from "../../figure/playback/player.ts";
import { usePlayground, useScenarioState } from "./context.ts";

const TOOLS = <PinButton />;

/** The story, the one control to try, and the run. */
export function Stage(): ReactElement {
  const { run, pinnedRun, player } = usePlayground();
  const scenario = useScenarioState((state) => state.scenario);
  usePlayKey(player);
  const title = scenario.title || "Untitled scenario";
  const { caption, control } = scenario.figure ?? {};
  return (
    <main className="stage">
      <div className="story">
        <div className="story-text">
          <h1>{title}</h1>
          {caption && <p>{caption}</p>}
        </div>
        <div className="story-control">{control && <FeaturedControl name={control} />}</div>
      </div>
      <Figure scenario={scenario} run={run} pinned={pinnedRun} player={player} tools={TOOLS} />
    </main>
  );
}

/** Space plays and pauses, unless a control has the focus and its own use for the key. */
function usePlayKey(player: Player): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const isFree =
        event.target === document.body || (event.target as Element).matches("[type=range]");
      if (event.key !== " " || !isFree) return;
      event.preventDefault();
      if (player.getState().playing) player.pause();
      else player.play();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [player]);
}

function PinButton(): ReactElement {
  const { store } = usePlayground();
  const isPinned = useScenarioState((state) => state.pinned !== undefined);
  const toggle = (): void =>
    store.setState(({ scenario }) => ({ pinned: isPinned ? undefined : scenario }));
  return (
    <Button className="button quiet" onPress={toggle}>
      {isPinned ? <PinOff aria-hidden /> : <Pin aria-hidden />}
      {isPinned ? "Unpin" : "Pin to compare"}
    </Button>
  );
}
