import type { ComponentProps, ReactElement } from "react";

/** Holds a button's place, with its looks, until the button's code has come. */
export function StandIn(props: ComponentProps<"button">): ReactElement {
  return <button type="button" aria-disabled data-pending tabIndex={-1} {...props} />;
}
