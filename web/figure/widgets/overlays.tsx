// React Aria's components of the same names, for code that loads before the first plot. Until they
// have come, a trigger shows its button and nothing opens.

import type { ReactElement, ReactNode } from "react";
import {
  ButtonContext,
  type DialogProps,
  type DialogTriggerProps,
  type MenuTriggerProps,
  type PopoverProps,
} from "react-aria-components";
import { useLoaded } from "./use-loaded.ts";

const PENDING = { isPending: true };

/** Buttons in it look as usual, but tell assistive technology that they do not work yet. */
export function Pending({ children }: { children: ReactNode }): ReactElement {
  return <ButtonContext value={PENDING}>{children}</ButtonContext>;
}

export function MenuTrigger(props: MenuTriggerProps): ReactElement {
  const Trigger = useLoaded()?.MenuTrigger ?? Pending;
  return <Trigger {...props} />;
}

export function DialogTrigger(props: DialogTriggerProps): ReactElement {
  const Trigger = useLoaded()?.DialogTrigger ?? Pending;
  return <Trigger {...props} />;
}

export function Popover(props: PopoverProps): ReactElement | undefined {
  const loaded = useLoaded();
  return loaded && <loaded.Popover {...props} />;
}

export function Dialog(props: DialogProps): ReactElement | undefined {
  const loaded = useLoaded();
  return loaded && <loaded.Dialog {...props} />;
}
