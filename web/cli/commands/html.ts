import { writeFile } from "node:fs/promises";
import { Command, InvalidArgumentError } from "commander";
import { html } from "../html.ts";
import { FILE_HELP, readArgument } from "../input.ts";
import { unwritable } from "../system-errors.ts";

export const command = new Command("html")
  .description("save the playground as one HTML file, which runs offline and opens on a scenario")
  .argument("<file>", FILE_HELP)
  .option("-o, --output <file>", "the .html file to write (default: standard output)", parseName)
  .action(async (file: string, { output }: { output?: string }) => {
    const page = await html(await readArgument(file));
    if (output === undefined) process.stdout.write(page);
    else await writeFile(output, page).catch((error: unknown) => unwritable(output, error));
  });

/** A browser goes by the name, and a slip must not replace the scenario's own file. */
function parseName(name: string): string {
  if (/\.html?$/i.test(name)) return name;
  throw new InvalidArgumentError("Allowed: a name that ends in .html");
}
