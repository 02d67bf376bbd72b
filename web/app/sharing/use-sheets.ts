import { deferred } from "../../figure/widgets/deferred.ts";

export const useSheets = deferred(() => import("./sheets.ts"));
