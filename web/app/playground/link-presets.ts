// Typical access links, with the download as the link and the upload as the reverse link.

import { randomLcg, randomNormal, range } from "d3";
import { checkScenario } from "../../sim/engine.ts";
import type { Choice } from "../../sim/schema.ts";
import type { Link, Scenario } from "../../sim/types.ts";

export interface LinkPreset extends Choice {
  links(): { link: Link; reverseLink: Link };
  rttMs: number;
}

function preset(
  label: string,
  [down, up]: [number, number],
  [downMs, upMs]: [number, number],
  rttMs: number,
): LinkPreset {
  return {
    id: label,
    label,
    description: `${down} Mbps down and ${up} up, an RTT of ${rttMs} ms`,
    rttMs,
    links: () => ({
      link: { rateMbps: down, bufferMs: downMs },
      reverseLink: { rateMbps: up, bufferMs: upMs },
    }),
  };
}

const cellular = preset("Cellular", [4, 2], [1000, 1000], 60);

export const LINK_PRESETS: LinkPreset[] = [
  preset("ADSL", [8, 1], [150, 600], 40),
  preset("Cable", [50, 5], [100, 250], 25),
  preset("Fibre", [100, 100], [20, 20], 10),
  {
    ...cellular,
    description: "A made-up trace that wanders around 5 Mbps, an RTT of 60 ms",
    links() {
      const { link, reverseLink } = cellular.links();
      return { link: { ...link, traceMs: wanderingTrace(link.rateMbps) }, reverseLink };
    },
  },
  preset("Satellite", [20, 2], [600, 600], 600),
];

/** The link's events go with it, since they may name what the new one lacks. */
export function withLinkPreset(scenario: Scenario, { links, rttMs }: LinkPreset): Scenario {
  return checkScenario({
    ...scenario,
    ...links(),
    flows: scenario.flows.map((flow) => ({ ...flow, rttMs })),
    events: scenario.events?.filter(({ set }) => /^\s*flows\./i.test(set)),
  });
}

/** Twenty seconds in which the rate's logarithm drifts, and is drawn back to its mean. */
function wanderingTrace(meanMbps: number): number[] {
  const step = randomNormal.source(randomLcg(0.6817))(0, 0.015);
  let [drift, owedPackets] = [0, 0];
  return range(1, 20_001).flatMap((ms) => {
    drift = 0.9995 * drift + step();
    owedPackets += (meanMbps * Math.exp(drift)) / 12;
    const packets = Math.floor(owedPackets);
    owedPackets -= packets;
    return Array<number>(packets).fill(ms);
  });
}
