import { Download, Play } from "lucide-react";
import { type ReactElement, useCallback } from "react";
import { Button } from "react-aria-components";
import { useStore } from "zustand";
import { refusalOf, useEdits } from "../../figure/editor.ts";
import { SweepFigure } from "../../figure/sweep/SweepFigure.tsx";
import { IconButton } from "../../figure/widgets/IconButton.tsx";
import { tableOf, toCsv } from "../../sim/sweep-table.ts";
import { usePlayground, useScenarioState } from "../playground/context.ts";
import { saveFile } from "../sharing/save.ts";

export function SweepStage(): ReactElement {
  const { sweep, openRun } = usePlayground();
  const scenario = useScenarioState((state) => state.committed);
  const open = useCallback(
    (run: number): void => {
      const { grid } = sweep.getState();
      if (grid) openRun(grid, run);
    },
    [sweep, openRun],
  );
  return <SweepFigure {...{ scenario }} feed={sweep} onOpen={open} tools={<Tools />} />;
}

function Tools(): ReactElement {
  const { sweep, store } = usePlayground();
  const edits = useEdits();
  const isEmpty = useStore(sweep, (state) => state.done === 0);
  const download = (): void => {
    const { grid, results } = sweep.getState();
    const notice =
      grid && refusalOf(() => saveFile(grid.base, "csv", toCsv(tableOf(grid, results))));
    store.setState({ notice });
  };
  return (
    <>
      <Button
        className="button quiet"
        aria-label="Download CSV"
        isDisabled={isEmpty}
        onPress={download}
      >
        <Download aria-hidden />
        CSV
      </Button>
      <IconButton
        label="Show one run"
        hint="Show the one run that the sweep starts from"
        icon={Play}
        onPress={() => edits.set({ "figure.view": "base" })}
      />
    </>
  );
}
