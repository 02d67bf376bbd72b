import { type ReactElement, useContext } from "react";
import { partiesOf } from "../../plot/parties.ts";
import type { Series } from "../../sim/types.ts";
import { useColours } from "../theme.ts";
import { Dropdown } from "../widgets/Dropdown.tsx";
import { InspectorContext } from "./inspector.ts";
import { useInspection } from "./use-inspection.ts";

const MOST_OFFERED = 200;

/** The colour of the flow that is being asked. */
export function useAskedColour({ flows }: Series): string {
  const flow = flows[useInspection((state) => state.flow)];
  const party = partiesOf(flows).find((party) => flow && party.flows.includes(flow));
  return useColours()(party?.ink ?? "neutral");
}

export function FlowChoice({ series }: { series: Series }): ReactElement {
  const inspector = useContext(InspectorContext);
  const flow = useInspection((state) => state.flow);
  const choices = series.flows
    .map(({ id }, index) => ({ id: String(index), label: id }))
    .filter((_, index) => index < MOST_OFFERED || index === flow);
  return (
    <div className="flow-choice">
      <i className="swatch" style={{ color: useAskedColour(series) }} />
      {choices.length > 1 ? (
        <Dropdown
          label="Flow to ask"
          variant="quiet"
          choices={choices}
          value={String(flow)}
          onChange={(id) => inspector?.choose(Number(id))}
        />
      ) : (
        <b>{choices[0]?.label}</b>
      )}
    </div>
  );
}
