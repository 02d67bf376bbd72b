import { deferred } from "./deferred.ts";

export const useLoaded = deferred(() => import("./loaded/index.ts"));
