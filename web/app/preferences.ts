// What the page remembers in this browser. The scenario is never here: it is in the address.

import { createStore } from "zustand";
import { persist } from "zustand/middleware";
import type { Theme } from "../plot/palette.ts";

export interface Preferences {
  /** Without one, the system's. */
  theme?: Theme;
  /** A playground that others can reach, for links shared from a local one. */
  publicAddress?: string;
  /** False switches the single-key shortcuts off. */
  hasKeys?: boolean;
  /** The page's files are then likely to be in the browser's cache. */
  hasVisited?: boolean;
}

export const preferences = createStore<Preferences>()(
  persist(() => ({}), { name: "cwndlab", version: 1 }),
);
