import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Server } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { serve } from "@hono/node-server";
import { messageOf, UserError } from "../game/errors.ts";
import type { Archive } from "../tools/memory/archive.ts";
import { createApp } from "./app.ts";
import type { Demo } from "./view/view.ts";

const HOST = "127.0.0.1";
const ASSETS = join(
  dirname(createRequire(import.meta.url).resolve("opuscoli/package.json")),
  "dist/dashboard/public",
);

export interface Dashboard {
  readonly url: string;
  close(): void;
}

/** Serves on loopback only. Port 0 takes any that is free. */
export async function startDashboard(archive: Archive, port: number, demo?: () => Demo): Promise<Dashboard> {
  if (!existsSync(ASSETS)) throw new UserError("The dashboard's page is not built. Run `npm run build`.");
  const server = serve({ fetch: createApp(archive, ASSETS, demo).fetch, hostname: HOST, port }) as Server;
  await once(server, "listening").catch((error: unknown) => {
    throw new UserError(`Cannot listen on port ${port} (${messageOf(error)}). Choose another with --port.`);
  });
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
