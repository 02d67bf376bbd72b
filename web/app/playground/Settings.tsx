import { PanelBottom } from "lucide-react";
import { lazy, type ReactElement, Suspense, useEffect, useRef, useState } from "react";
import { Field } from "../../figure/controls/Field.tsx";
import { FieldList, More } from "../../figure/controls/FieldList.tsx";
import { showsSweep } from "../../figure/sweep/sweeping.ts";
import { IconButton } from "../../figure/widgets/IconButton.tsx";
import { useScenarioState } from "./context.ts";
import { EditScope } from "./EditScope.tsx";
import { EventsPanel } from "./EventsPanel.tsx";
import { FlowsPanel } from "./FlowsPanel.tsx";
import { LinkPanel } from "./LinkPanel.tsx";

const SweepPanel = lazy(async () => ({
  default: (await import("../sweep/SweepPanel.tsx")).SweepPanel,
}));

const PANELS = (
  <>
    <LinkPanel name="link" />
    <LinkPanel name="reverseLink" />
    <FlowsPanel />
    <EventsPanel />
    <section className="panel" aria-label="Run">
      <h2>Run</h2>
      <FieldList of="" which="common" />
      <More about="the run">
        <FieldList of="" which="advanced" except={["title"]} />
        <Field path="title" />
        <Field path="figure.caption" />
      </More>
    </section>
  </>
);

export function Settings(): ReactElement {
  const [isDocked, setDocked] = useState(false);
  const isSweep = useScenarioState((state) => showsSweep(state.committed));
  const aside = useRef<HTMLElement>(null);
  const axes = useScenarioState((state) => state.committed.sweep?.vary?.length);
  // A sweep begun from a control far down the list must come into sight.
  useEffect(() => {
    if (!isSweep || !axes) return;
    aside.current?.scrollTo(0, 0);
    window.scrollTo(0, 0);
  }, [isSweep, axes]);
  const toggleDock = (): void => {
    setDocked(!isDocked);
    if (!isDocked) requestAnimationFrame(() => document.querySelector(".plots")?.scrollIntoView());
  };
  return (
    <aside ref={aside} className="settings" aria-label="Settings" data-docked={isDocked}>
      {isSweep ? (
        <Suspense>
          <SweepPanel />
        </Suspense>
      ) : (
        <EditScope>
          <IconButton
            label={isDocked ? "Put the settings back" : "Keep the settings beside the plots"}
            icon={PanelBottom}
            onPress={toggleDock}
          />
        </EditScope>
      )}
      {PANELS}
    </aside>
  );
}
