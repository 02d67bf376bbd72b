import { Command, InvalidArgumentError } from "commander";
import open from "open";
import { InputError } from "../../sim/input-error.ts";
import { DEFAULT_PORT } from "../../sim/link.ts";
import { type Playground, serve } from "../server.ts";

const ANY_FREE_PORT = 0;

export const command = new Command("serve")
  .description("serve the playground on this machine")
  .option("--port <number>", `the port (default: ${DEFAULT_PORT}, or any free one)`, parsePort)
  .option("--open", "open it in the browser too")
  .action(async (options: { port?: number; open?: boolean }) => {
    const { url } = await listen(options.port);
    console.log(`The playground is at ${url}\nCtrl+C stops it.`);
    // With no desktop there is no browser to open, and the address above is enough.
    if (options.open) await open(url).catch(() => undefined);
  });

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Allowed: a whole number from 0 to 65535");
}

function listen(port: number | undefined): Promise<Playground> {
  return serve({ port }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE" && error.code !== "EACCES") throw error;
    if (port === undefined) return serve({ port: ANY_FREE_PORT });
    const problem = error.code === "EACCES" ? "needs privileges" : "is in use";
    throw new InputError(`--port: ${port} ${problem}. Allowed: a free port, or 0 for any`);
  });
}
