import type { ReactElement } from "react";
import { BufferField, BufferUnits } from "../../figure/controls/BufferField.tsx";
import { Field } from "../../figure/controls/Field.tsx";
import { FieldList, More } from "../../figure/controls/FieldList.tsx";
import { EditScope } from "./EditScope.tsx";
import { EventsPanel } from "./EventsPanel.tsx";
import { FlowsPanel } from "./FlowsPanel.tsx";

export function Settings(): ReactElement {
  return (
    <aside className="settings" aria-label="Settings">
      <EditScope />
      <section className="panel" aria-label="Link">
        <h2>Link</h2>
        <Field path="link.rateMbps" />
        <BufferField />
        <div className="panel-foot">
          <BufferUnits />
          <More about="the link">
            <FieldList of="link" which="advanced" />
          </More>
        </div>
      </section>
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
    </aside>
  );
}
