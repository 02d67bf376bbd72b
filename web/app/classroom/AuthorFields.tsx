// The boxes that the author's form is made of. Each starts from the draft, and then keeps what is typed.

import { Plus } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Button } from "react-aria-components";
import type { Choice } from "../../sim/schema.ts";
import type { AnyScenario, Exercise } from "../../sim/types.ts";

export interface AuthorProps {
  scenario: AnyScenario;
  exercise: Exercise;
}

interface BoxProps {
  label: string;
  value: string | number | null | undefined;
  rows?: number;
  placeholder?: string;
  /** Leaves the label to a screen reader. */
  isBare?: boolean;
  onChange(text: string): void;
}

export function Box({ label, value, rows, placeholder, isBare, onChange }: BoxProps): ReactElement {
  const Tag = rows ? "textarea" : "input";
  const box = (
    <Tag
      className="box"
      aria-label={label}
      {...{ rows, placeholder }}
      data-typing="true"
      defaultValue={value ?? ""}
      onChange={({ target }) => onChange(target.value)}
    />
  );
  return isBare ? (
    box
  ) : (
    // biome-ignore lint/a11y/noLabelWithoutControl: the box is its control
    <label className="labelled">
      <span>{label}</span>
      {box}
    </label>
  );
}

interface PickProps<Id extends string> {
  label: string;
  choices: Choice<Id>[];
  value: Id;
  onChange(id: Id): void;
}

/** The browser's own, since a form may have a hundred. */
export function Pick<Id extends string>({
  label,
  choices,
  value,
  onChange,
}: PickProps<Id>): ReactElement {
  const all = choices.some(({ id }) => id === value)
    ? choices
    : [...choices, { id: value, label: value }];
  return (
    <select
      className="box"
      aria-label={label}
      value={value}
      onChange={({ target }) => onChange(target.value as Id)}
    >
      {all.map(({ id, label }) => (
        <option key={id} value={id}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function AddButton({
  children,
  onPress,
}: {
  children: ReactNode;
  onPress(): void;
}): ReactElement {
  return (
    <Button className="button quiet add" onPress={onPress}>
      <Plus aria-hidden />
      {children}
    </Button>
  );
}
