import { useContext } from "react";
import { createStore, useStore } from "zustand";
import { type Inspection, InspectorContext } from "./inspector.ts";

const NONE = createStore<Inspection>(() => ({ isOpen: false, flow: 0 }));

export function useInspection<T>(select: (inspection: Inspection) => T): T {
  return useStore(useContext(InspectorContext) ?? NONE, select);
}
