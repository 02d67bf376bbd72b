import type { ReactElement } from "react";
import { useStore } from "zustand";
import type { RunFeed } from "../run-feed.ts";

export function RunStatus({ run }: { run: RunFeed }): ReactElement {
  const progress = useStore(run, (state) => state.progress);
  return (
    <div className="run-status">
      {progress !== undefined && <span>Simulating… {Math.floor(progress * 100)}%</span>}
    </div>
  );
}
