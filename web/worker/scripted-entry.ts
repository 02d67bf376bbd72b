// The worker for runs that have a script. It holds the sandbox, and so is loaded only for them.

import { createSandbox } from "../sim/sandbox/quickjs.ts";
import { provideSandbox } from "../sim/scripts.ts";
import "./entry.ts";

provideSandbox(createSandbox);
