import { deferred } from "../figure/widgets/deferred.ts";

export const useTools = deferred(() => import("./tools.tsx"));
