import { PanelBottom } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Field } from "../../figure/controls/Field.tsx";
import { FieldList, More } from "../../figure/controls/FieldList.tsx";
import { IconButton } from "../../figure/widgets/IconButton.tsx";
import { EditScope } from "./EditScope.tsx";
import { EventsPanel } from "./EventsPanel.tsx";
import { FlowsPanel } from "./FlowsPanel.tsx";
import { LinkPanel } from "./LinkPanel.tsx";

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
  const toggleDock = (): void => {
    setDocked(!isDocked);
    if (!isDocked) requestAnimationFrame(() => document.querySelector(".plots")?.scrollIntoView());
  };
  return (
    <aside className="settings" aria-label="Settings" data-docked={isDocked}>
      <EditScope>
        <IconButton
          label={isDocked ? "Put the settings back" : "Keep the settings beside the plots"}
          icon={PanelBottom}
          onPress={toggleDock}
        />
      </EditScope>
      {PANELS}
    </aside>
  );
}
