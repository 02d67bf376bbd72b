// What stands beside the figure while it is being used.

import { createStore } from "zustand";

export type SidePanel = { kind: "none" } | { kind: "author" } | { kind: "script"; path: string };

export const sidePanel = createStore<SidePanel>(() => ({ kind: "none" }));

export function showSidePanel(panel: SidePanel): void {
  sidePanel.setState(panel, true);
}

export function closeSidePanel(): void {
  showSidePanel({ kind: "none" });
}
