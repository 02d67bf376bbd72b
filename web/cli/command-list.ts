import type { Command } from "commander";

export const COMMANDS = Object.values(
  import.meta.glob<Command>("./commands/*.ts", { eager: true, import: "command" }),
);
