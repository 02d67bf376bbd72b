// The library as Node sees it: with the jobs that need a machine.

export { type Playground, type ServeOptions, serve } from "./cli/server.ts";
export * from "./index.ts";
