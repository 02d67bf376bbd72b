import { Command } from "commander";
import { link } from "../index.ts";
import { FILE_HELP, naming, readArgument } from "./input.ts";
import { DEFAULT_PORT } from "./server.ts";

export const linkCommand = new Command("link")
  .description("print the URL that opens a scenario in the playground")
  .argument("<file>", FILE_HELP)
  .option("--base <url>", "the playground's address", `http://127.0.0.1:${DEFAULT_PORT}/`)
  .action(async (file: string, options: { base: string }) => {
    const scenario = await readArgument(file);
    console.log(await naming("--base", () => link(scenario, options.base)));
  });
