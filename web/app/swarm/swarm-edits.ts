// What the controls' changes do to a swarm.

import { checkScenario, setPaths } from "../../sim/engine.ts";
import { locate } from "../../sim/schema.ts";
import type { Changes, SwarmGroup, SwarmScenario } from "../../sim/types.ts";
import { freeName } from "../free-name.ts";
import { followPaths } from "../workbench/follow-paths.ts";

/** The warm-up keeps its part of the downloads. */
export function editSwarm(scenario: SwarmScenario, changes: Changes): SwarmScenario {
  const leechers = changes["swarm.leechers"];
  const { warmUpDownloads } = scenario.swarm;
  if (typeof leechers !== "number" || !warmUpDownloads) return setPaths(scenario, changes);
  const part = warmUpDownloads / Number(locate(scenario, "swarm.leechers")?.value);
  return setPaths(scenario, changes, { "swarm.warmUpDownloads": Math.floor(part * leechers) });
}

/** A copy of the last. */
export function addGroup(scenario: SwarmScenario): SwarmScenario {
  const { groups } = scenario.swarm;
  const id = freeName(
    groups.map((group) => group.id),
    "group",
    groups.length + 1,
  );
  return withGroups(scenario, [...groups, { ...(groups.at(-1) as SwarmGroup), id }]);
}

export function removeGroup(scenario: SwarmScenario, id: string): SwarmScenario {
  return withGroups(
    retarget(scenario, id, undefined),
    scenario.swarm.groups.filter((group) => group.id !== id),
  );
}

export function renameGroup(scenario: SwarmScenario, id: string, name: string): SwarmScenario {
  const groups = scenario.swarm.groups.map((group) =>
    group.id === id ? { ...group, id: name } : group,
  );
  return withGroups(retarget(scenario, id, name.trim()), groups);
}

function withGroups(scenario: SwarmScenario, groups: SwarmGroup[]): SwarmScenario {
  return checkScenario({ ...scenario, swarm: { ...scenario.swarm, groups } });
}

/** Points what names a group at its new name. Without one, removes it. */
function retarget(scenario: SwarmScenario, id: string, name: string | undefined): SwarmScenario {
  return followPaths(scenario, (path) => {
    const [, list, owner, field] = path.match(/^((?:swarm\.)?groups\.)([^.]+)(.*)$/s) ?? [];
    if (owner !== id) return [path];
    return name === undefined ? [] : [`${list}${name}${field}`];
  });
}
