#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { InputError } from "../sim/input-error.ts";
import { COMMANDS } from "./command-list.ts";

const BAD_INPUT = 2;

const program = new Command("cwndlab").description(description).version(version).exitOverride();
for (const command of COMMANDS) program.addCommand(command.exitOverride());

// A reader such as head may have had enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else if (error instanceof InputError) {
    console.error(error.message);
    process.exitCode = BAD_INPUT;
  } else {
    throw error;
  }
}
