import type { ReactElement } from "react";
import { Switch } from "react-aria-components";

interface ToggleProps {
  label: string;
  isSelected: boolean;
  isDisabled: boolean;
  onChange(on: boolean): void;
}

export function Toggle({ label, ...toggle }: ToggleProps): ReactElement {
  return <Switch className="toggle" aria-label={label} {...toggle} />;
}
