import { ChevronDown } from "lucide-react";
import type { ReactElement } from "react";
import type { DropdownProps } from "./loaded/Dropdown.tsx";
import { StandIn } from "./StandIn.tsx";
import { useLoaded } from "./use-loaded.ts";

export function Dropdown<Id extends string>(props: DropdownProps<Id>): ReactElement {
  const loaded = useLoaded();
  if (loaded) return <loaded.Dropdown {...props} />;
  const { choices, value, placeholder, variant = "outlined" } = props;
  return (
    <div className="dropdown">
      <StandIn className={`button ${variant}`}>
        <span>{choices.find(({ id }) => id === value)?.label ?? placeholder}</span>
        <ChevronDown aria-hidden />
      </StandIn>
    </div>
  );
}
