// These load when somebody first asks why, or zooms in on packets.

import { lazy } from "react";

export const WhyCard = lazy(async () => ({ default: (await import("./WhyCard.tsx")).WhyCard }));
export const PhaseBands = lazy(async () => ({
  default: (await import("./PhaseBands.tsx")).PhaseBands,
}));
export const SequencePlot = lazy(async () => ({
  default: (await import("./SequencePlot.tsx")).SequencePlot,
}));
export const PhaseKey = lazy(async () => ({
  default: (await import("./PhaseBands.tsx")).PhaseKey,
}));
