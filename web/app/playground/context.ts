import { createContext, useContext } from "react";
import { useStore } from "zustand";
import type { Playground } from "./playground.ts";
import type { ScenarioState } from "./scenario-store.ts";

export const PlaygroundContext = createContext<Playground | null>(null);

export function usePlayground(): Playground {
  const playground = useContext(PlaygroundContext);
  if (!playground) throw new Error("the page needs a PlaygroundContext around it");
  return playground;
}

export function useScenarioState<T>(select: (state: ScenarioState) => T): T {
  return useStore(usePlayground().store, select);
}
