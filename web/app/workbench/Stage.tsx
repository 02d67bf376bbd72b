import { ArrowLeft } from "lucide-react";
import { lazy, type ReactElement, type ReactNode, Suspense, useEffect } from "react";
import { Button } from "react-aria-components";
import { FeaturedControl } from "../../figure/controls/FeaturedControl.tsx";
import type { Player } from "../../figure/playback/player.ts";
import { showsSweep } from "../../figure/sweep/sweeping.ts";
import { hasOutgrownItsStory } from "../presets.ts";
import { useWorkbench, useWorkbenchState } from "./context.ts";

const SweepStage = lazy(async () => ({
  default: (await import("../sweep/SweepStage.tsx")).SweepStage,
}));
const PaperTrail = lazy(async () => ({
  default: (await import("../papers/PaperTrail.tsx")).PaperTrail,
}));
const Claims = lazy(async () => ({ default: (await import("../papers/Claims.tsx")).Claims }));

/** The story, the one control to try, and the sweep or else the one run. */
export function Stage({ children }: { children: ReactNode }): ReactElement {
  const scenario = useWorkbenchState((state) => state.scenario);
  const { caption, control, source, claims = [] } = scenario.figure ?? {};
  const title = scenario.title || "Untitled scenario";
  const isOutgrown = hasOutgrownItsStory(scenario);
  const isSweep = showsSweep(scenario);
  usePlayKey(useWorkbench().player, !isSweep);
  const hasClaims = claims.length > 0 && (isSweep || !scenario.sweep);
  return (
    <main className="stage" data-claims={hasClaims}>
      <div className="stage-figure">
        <WayBack />
        <Suspense>{source && <PaperTrail source={source} />}</Suspense>
        <div className="story">
          <div className="story-text">
            <h1>{isOutgrown ? `Based on “${title}”` : title}</h1>
            {caption && !isOutgrown && <p>{caption}</p>}
          </div>
          <div className="story-control">
            {control && !isSweep && <FeaturedControl name={control} />}
          </div>
        </div>
        <Suspense>{isSweep ? <SweepStage /> : children}</Suspense>
      </div>
      <Suspense>{hasClaims && <Claims />}</Suspense>
    </main>
  );
}

/** From one of many runs to where it was picked. */
function WayBack(): ReactElement | undefined {
  const { open } = useWorkbench();
  const origin = useWorkbenchState((state) => state.origin);
  return (
    origin && (
      <div className="trail">
        <Button className="text-button" onPress={() => open(origin)}>
          <ArrowLeft aria-hidden />
          {showsSweep(origin) ? "Back to the sweep" : "Back to the first run"}
        </Button>
      </div>
    )
  );
}

/** Space plays and pauses, unless a control has the focus and its own use for the key. */
function usePlayKey(player: Player, isOn: boolean): void {
  useEffect(() => {
    if (!isOn) return;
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
  }, [player, isOn]);
}
