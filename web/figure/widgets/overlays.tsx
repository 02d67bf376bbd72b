// The loaded components of the same names, for code that loads before the first plot. Until they
// have come, a trigger shows its button and nothing opens.

import type { ReactElement, ReactNode } from "react";
import {
  ButtonContext,
  type DialogTriggerProps,
  type MenuTriggerProps,
} from "react-aria-components";
import type { SheetProps } from "./loaded/Sheet.tsx";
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

export function Sheet(props: SheetProps): ReactElement | undefined {
  const loaded = useLoaded();
  return loaded && <loaded.Sheet {...props} />;
}
