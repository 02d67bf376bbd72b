import { Plus, X } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "react-aria-components";
import { More } from "../../figure/controls/FieldList.tsx";
import { IconButton } from "../../figure/widgets/IconButton.tsx";
import { TextEntry } from "../../figure/widgets/TextEntry.tsx";
import type { Case } from "../../sim/types.ts";
import { freeName } from "../free-name.ts";
import type { AxisProps } from "./AxisValues.tsx";
import { formatSettings, parseSettings } from "./typed-values.ts";

const MOST_EDITED = 30;

/** The cases of an axis, each a label and what it sets. */
export function AxisCases({ axis, onChange }: AxisProps): ReactElement {
  const cases = axis.cases ?? [];
  const change = (make: () => Case[]): boolean => onChange(() => ({ ...axis, cases: make() }));
  const add = (): Case[] => {
    const label = freeName(
      cases.map((it) => it.label),
      "Case",
      cases.length + 1,
    );
    return [...cases, { ...cases.at(-1), label }];
  };
  return (
    <>
      <p className="note">
        {cases
          .slice(0, MOST_EDITED)
          .map(({ label }) => label)
          .join(" · ")}
      </p>
      <More about={`the cases of ${axis.name}`} label="Edit the cases">
        <div className="axis-cases">
          <p className="note">
            The name of the cases, and then each one's label and what it sets, as path = value; path
            = value. Press a setting's name to see its path.
          </p>
          <TextEntry
            label="Name of the cases"
            value={axis.name ?? ""}
            onEnter={(name) => onChange(() => ({ ...axis, name }))}
          />
          {cases.slice(0, MOST_EDITED).map((it, at) => (
            <div className="axis-case" key={it.label}>
              <TextEntry
                label="Label"
                value={it.label}
                onEnter={(label) => change(() => cases.with(at, { ...it, label }))}
              />
              <IconButton
                label={`Remove ${it.label}`}
                icon={X}
                isDisabled={cases.length === 1}
                onPress={() => change(() => cases.toSpliced(at, 1))}
              />
              <TextEntry
                kind="paragraph"
                keepsRefused
                label={`What ${it.label} sets`}
                value={formatSettings(it.set)}
                onEnter={(text) =>
                  change(() => cases.with(at, { ...it, set: parseSettings(text) }))
                }
              />
            </div>
          ))}
          <Button className="button quiet" onPress={() => change(add)}>
            <Plus aria-hidden />
            Add a case
          </Button>
        </div>
      </More>
    </>
  );
}
