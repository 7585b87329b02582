import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { messageOf, UserError } from "../../../game/errors.ts";
import { type Arena, type ArenaOptions, createArena } from "./arena.ts";

export interface ServedArena extends Arena {
  readonly url: string;
  /** Stops the game and frees the port. */
  close(): Promise<void>;
}

/** The arena on a loopback socket. Port 0, the default, takes any free one. */
export async function serveArena({
  port = 0,
  ...options
}: ArenaOptions & { readonly port?: number } = {}): Promise<ServedArena> {
  const arena = createArena(options);
  const server = createServer(getRequestListener(arena.handle, { overrideGlobalObjects: false }));
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    arena.stop();
    throw new UserError(`Cannot listen on port ${port} (${messageOf(error)}). Choose another with --port.`);
  }
  return {
    ...arena,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      arena.stop();
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
