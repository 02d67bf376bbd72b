import type { ReactElement } from "react";
import { Button } from "react-aria-components";
import { useStore } from "zustand";
import type { SweepFeed } from "./sweep-feed.ts";

export function SweepProgress({ feed }: { feed: SweepFeed }): ReactElement {
  const { grid, done, isRunning, problem } = useStore(feed);
  const runs = grid?.runs ?? 0;
  const isWhole = done === runs;
  return (
    <div className="sweep-progress">
      {!isWhole && <progress aria-label="Runs done" max={runs} value={done} />}
      <span>{isWhole ? `${runs} ${runs === 1 ? "run" : "runs"}` : `${done} of ${runs}`}</span>
      {!isWhole && !problem && (
        <Button className="button outlined" onPress={isRunning ? feed.cancel : feed.resume}>
          {isRunning ? "Cancel" : "Go on"}
        </Button>
      )}
    </div>
  );
}
