import { memo, type ReactElement } from "react";
import type { HelpProps } from "./loaded/Help.tsx";
import { StandIn } from "./StandIn.tsx";
import { useLoaded } from "./use-loaded.ts";

/** A label that explains itself when pressed, which works by touch as a tooltip would not. */
export const Help = memo(function Help(props: HelpProps): ReactElement {
  const loaded = useLoaded();
  if (loaded) return <loaded.Help {...props} />;
  return (
    <StandIn className="help">
      <span>{props.label}</span> {props.symbol && <var>{props.symbol}</var>}
    </StandIn>
  );
});
