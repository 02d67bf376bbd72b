// A worker thread of the pool.

import { type MessagePort, parentPort } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { createSimulator } from "../worker/simulator.ts";

expose(createSimulator(), nodeEndpoint(parentPort as MessagePort));
