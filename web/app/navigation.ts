// Which page is on show. The address decides it.

import { createStore } from "zustand";

export type Place =
  { page: "playground" | "swarm" } | { page: "papers"; paper: string | undefined };

export const navigation = createStore<Place>(() => ({ page: "playground" }));

export const SWARM_HREF = "#swarm";

/** The gallery, a paper, or with `paper/figure` one figure. */
export function papersHref(within?: string): string {
  return within ? `#papers/${within}` : "#papers";
}

export function parsePapersHref(hash: string): { paper?: string; figure?: string } | undefined {
  const [whole, paper, figure] = hash.match(/^#papers(?:\/([\w-]+))?(?:\/([\w-]+))?\/?$/) ?? [];
  return whole ? { paper, figure } : undefined;
}
