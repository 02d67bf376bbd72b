import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import sirv from "sirv";
import { DEFAULT_PORT } from "../sim/link.ts";
import { SITE_FOLDER } from "./site-folder.ts";

export interface ServeOptions {
  /** 0 takes any free port. */
  port?: number;
  /** The address to listen on. Without one, only this machine can connect. */
  host?: string;
}

export interface Playground {
  url: string;
  close(): Promise<void>;
}

/** Serves the built playground, and nothing else. */
export async function serve({
  port = DEFAULT_PORT,
  host = "127.0.0.1",
}: ServeOptions = {}): Promise<Playground> {
  // In `dev` mode it looks files up at each request, so a rebuild needs no restart.
  const server = createServer(sirv(SITE_FOLDER, { dev: true, etag: true }));
  await once(server.listen(port, host), "listening");
  const { address, port: boundPort } = server.address() as AddressInfo;
  return {
    url: `http://${isIPv6(address) ? `[${address}]` : address}:${boundPort}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
