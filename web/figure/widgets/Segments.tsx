import type { ReactElement } from "react";
import type { SegmentsProps } from "./loaded/Segments.tsx";
import { StandIn } from "./StandIn.tsx";
import { useLoaded } from "./use-loaded.ts";

/** One choice among a few, all in view. */
export function Segments<Id extends string>(props: SegmentsProps<Id>): ReactElement {
  const loaded = useLoaded();
  if (loaded) return <loaded.Segments {...props} />;
  const { choices, value, variant = "normal" } = props;
  return (
    <div className={`segments ${variant}`}>
      {choices.map(({ id, label }) => (
        <StandIn key={id} className="segment" data-selected={id === value || undefined}>
          {label}
        </StandIn>
      ))}
    </div>
  );
}
