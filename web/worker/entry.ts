// The worker. It fetches nothing: its owner hands it the wasm.

import { expose } from "comlink";
import { createSimulator } from "./simulator.ts";

expose(createSimulator());
