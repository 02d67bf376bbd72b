// On a first visit the plot has the network to itself, and menus, dialogs and the font follow.

import { loadDeferred } from "../figure/widgets/deferred.ts";
import { afterNextPaint } from "../figure/widgets/paint.ts";
import { showsSweep } from "../plot/sweep/views.ts";
import { loadFont } from "./font.ts";
import type { Lab } from "./lab.ts";
import { navigation } from "./navigation.ts";
import { preferences } from "./preferences.ts";
import { isSingleFile } from "./sharing/single-file.ts";

/** A slow run must not keep the menus waiting. */
const LONGEST_WAIT_MS = 2000;

/** Whether the rest costs no download, and can be there from the first frame. */
export function isAllAtHand(): boolean {
  return isSingleFile || Boolean(preferences.getState().hasVisited);
}

export async function loadTheRest(): Promise<void> {
  loadFont();
  await loadDeferred();
  preferences.setState({ hasVisited: true });
}

export async function firstPlot({ playground }: Lab): Promise<void> {
  const isComing =
    navigation.getState().page === "playground" &&
    !showsSweep(playground.store.getState().scenario);
  if (!isComing) return;
  await new Promise((resolve) => {
    const check = (): unknown => playground.run.getState().whole && resolve(afterNextPaint());
    const stop = playground.run.subscribe(check);
    check();
    setTimeout(() => resolve(stop()), LONGEST_WAIT_MS);
  });
}
