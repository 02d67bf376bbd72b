import type { ReactElement } from "react";
import { ToggleButton, ToggleButtonGroup } from "react-aria-components";
import type { ChooserProps } from "./Dropdown.tsx";

export interface SegmentsProps<Id extends string> extends ChooserProps<Id> {
  variant?: "normal" | "small";
}

export function Segments<Id extends string>(props: SegmentsProps<Id>): ReactElement {
  const { label, choices, value, onChange, isDisabled, variant = "normal" } = props;
  return (
    <ToggleButtonGroup
      className={`segments ${variant}`}
      aria-label={label}
      disallowEmptySelection
      isDisabled={isDisabled}
      selectedKeys={value === null ? [] : [value]}
      onSelectionChange={([id]) => id !== value && onChange(id as Id)}
    >
      {choices.map(({ id, label }) => (
        <ToggleButton key={id} id={id} className="segment">
          {label}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
