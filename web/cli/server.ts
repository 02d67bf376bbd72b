import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { DEFAULT_PORT } from "../sim/link.ts";
import { SITE_FOLDER } from "./site-folder.ts";

export interface ServeOptions {
  /** 0 takes any free port. */
  port?: number;
}

export interface Playground {
  url: string;
  close(): Promise<void>;
}

/** Serves the built playground, and nothing else, on loopback. */
export async function serve({ port = DEFAULT_PORT }: ServeOptions = {}): Promise<Playground> {
  // In `dev` mode it looks files up at each request, so a rebuild needs no restart.
  const server = createServer(sirv(SITE_FOLDER, { dev: true, etag: true }));
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
