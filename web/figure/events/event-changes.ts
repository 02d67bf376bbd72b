// Changes to a scenario's list of events, which stays in order of time when one is added.

import type { Changes, Scenario } from "../../sim/types.ts";

/** The changes as events. They replace any that set the same fields at the same time. */
export function eventsAdded({ events = [] }: Scenario, changes: Changes, atS: number): Changes {
  const kept = events.filter((event) => event.atS !== atS || !(event.set in changes));
  const added = Object.entries(changes).map(([set, to]) => ({ atS, set, to }));
  return { events: [...kept, ...added].sort((a, b) => a.atS - b.atS) };
}

export function eventsMoved({ events = [] }: Scenario, indices: number[], atS: number): Changes {
  return {
    events: events.map((event, index) => (indices.includes(index) ? { ...event, atS } : event)),
  };
}

export function eventRemoved({ events = [] }: Scenario, ...indices: number[]): Changes {
  const kept = events.filter((_, index) => !indices.includes(index));
  return { events: kept.length > 0 ? kept : null };
}
