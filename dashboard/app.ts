import { ReadableStream, TextEncoderStream } from "node:stream/web";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { etag } from "hono/etag";
import { secureHeaders } from "hono/secure-headers";
import { z } from "zod";
import { UserError } from "../game/errors.ts";
import type { Archive } from "../tools/memory/archive.ts";
import { csvOf, EXPORTS } from "./csv.ts";
import { type Demo, viewOf } from "./view/view.ts";

/** Any port, so that the page works through an SSH tunnel. */
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;
const [SELF, NONE] = [["'self'"], ["'none'"]];

const id = z.coerce.number().int().nonnegative().optional();
const Query = z.object({ game: id, turn: id, rival: id, ticket: id, ingredient: z.string().optional() });

function selectionOf(query: Record<string, string>): z.infer<typeof Query> {
  const { data, error } = Query.safeParse(query);
  if (error)
    throw new UserError(`The ${String(error.issues[0]?.path[0])} in the address must be a whole number.`);
  return data;
}

/** The page in the folder `assets`, its data and the exports. No route changes anything. */
export function createApp(archive: Archive, assets: string, demo: () => Demo = () => null): Hono {
  const app = new Hono();
  app.use(
    secureHeaders({
      strictTransportSecurity: false,
      contentSecurityPolicy: {
        defaultSrc: NONE,
        scriptSrc: SELF,
        styleSrc: SELF,
        imgSrc: SELF,
        connectSrc: SELF,
        baseUri: NONE,
        formAction: NONE,
        frameAncestors: NONE,
      },
    }),
  );
  // Another site can point a name of its own at 127.0.0.1, but it cannot forge this header.
  app.use(async (c, next) => {
    if (!LOOPBACK_HOST.test(c.req.header("host") ?? "")) return c.text("Open this page as localhost.", 403);
    c.header("Cache-Control", "no-cache");
    return next();
  });

  app.get("/api/view", etag(), (c) =>
    c.json({ ...viewOf(archive, selectionOf(c.req.query()), Date.now()), demo: demo() }),
  );
  app.get("/export/:table", (c) => {
    const found = EXPORTS.find(({ table }) => table === c.req.param("table"));
    if (!found) {
      return c.text(
        `There is no such table. The tables are ${EXPORTS.map(({ table }) => table).join(", ")}.`,
        404,
      );
    }
    const { game, turn } = selectionOf(c.req.query());
    const gameId = archive.read(game, (stored) => stored.gameId);
    const file = `${found.table}-game-${gameId}${turn === undefined || !found.turnField ? "" : `-turn-${turn}`}.csv`;
    const chunks = ReadableStream.from(csvOf(archive, gameId, found, turn));
    return c.body(chunks.pipeThrough(new TextEncoderStream()), 200, {
      "Content-Type": "text/csv; charset=utf-8",
      "Content-Disposition": `attachment; filename="${file}"`,
    });
  });
  app.get("*", serveStatic({ root: assets }));
  app.onError((error, c) => c.text(error.message, error instanceof UserError ? 400 : 500));
  return app;
}
