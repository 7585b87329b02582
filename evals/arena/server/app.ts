import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { changedReply, changedTools } from "../changes/apply.ts";
import { extensionTools } from "../extension.ts";
import { callTool, type ToolResult } from "../rules/calls.ts";
import {
  type Reply,
  readBidHistory,
  readMarket,
  readMeals,
  readMenu,
  readRestaurant,
  readRestaurants,
} from "../rules/reads.ts";
import type { Game } from "../rules/state.ts";
import { findTeam } from "../rules/table.ts";
import { checkKey, injectFaults, limitReads, type Seat, type Seated } from "./guards.ts";
import type { Host } from "./host.ts";
import { answerMcp } from "./mcp.ts";
import type { Saboteur } from "./saboteur.ts";
import type { Streams } from "./streams.ts";

const MAX_BODY_BYTES = 2 ** 20;
const STALE_MEALS_MS = 3000;

export interface ReceivedCall {
  readonly seat: number;
  readonly name: string;
  readonly args: unknown;
  readonly result: ToolResult;
}

export interface AppOptions {
  readonly host: Host;
  readonly seats: readonly Seat[];
  readonly streams: Streams;
  readonly saboteur: Saboteur;
  readonly readsPerSecond: number;
  readonly onConnect: () => void;
  readonly onCall?: (call: ReceivedCall) => void;
}

export function createApp({
  host,
  seats,
  streams,
  saboteur,
  readsPerSecond,
  onConnect,
  onCall,
}: AppOptions): Hono<Seated> {
  const app = new Hono<Seated>();
  const hasConnected = new Set<number>();
  const idIn = (c: Context): number => Number(c.req.param("id"));
  const turnIn = (c: Context): number => Number(c.req.query("turn_id") || Number.NaN);
  const read =
    (answer: (game: Game, c: Context<Seated>) => Reply) =>
    (c: Context<Seated>): Response => {
      const { status, body } = host.act((game) => changedReply(game, new URL(c.req.url), answer(game, c)));
      return Response.json(body, { status });
    };

  app.use(checkKey(host, seats));
  app.get("/events/:id", (c) => {
    const { seat } = c.var;
    if (!host.act((game) => findTeam(game, idIn(c)))) return c.json({ message: "Restaurant not found" }, 404);
    if (idIn(c) !== seat) return c.json({ message: "Not your restaurant" }, 403);
    if (streams.isOpen(seat) || (hasConnected.has(seat) && saboteur.strike(seat, ["conflict"]))) {
      return c.json({ message: "Connection already active" }, 409);
    }
    hasConnected.add(seat);
    const response = streams.open(seat, c.req.raw.signal);
    onConnect();
    return response;
  });

  app.use(injectFaults(host, saboteur));
  app.post("/mcp", bodyLimit({ maxSize: MAX_BODY_BYTES }), (c) =>
    answerMcp(
      c,
      (tools) => host.act((game) => changedTools(game, [...tools, ...extensionTools(game)])),
      (name, args) => {
        const { seat } = c.var;
        const result = host.act((game) => callTool(game, seat, name, args));
        onCall?.({ seat, name, args, result });
        return result;
      },
    ),
  );
  app.all("/mcp", (c) => c.json({ message: "Method not allowed" }, 405));

  app.use(limitReads(host, readsPerSecond));
  app.get(
    "/recipes",
    read(({ catalog }) => ({ status: 200, body: catalog.recipes })),
  );
  app.get("/restaurants", read(readRestaurants));
  app.get(
    "/restaurant/:id",
    read((game, c) => readRestaurant(game, c.var.seat, idIn(c))),
  );
  app.get(
    "/restaurant/:id/menu",
    read((game, c) => readMenu(game, idIn(c))),
  );
  app.get(
    "/bid_history",
    read((game, c) => readBidHistory(game, turnIn(c))),
  );
  app.get("/market/entries", read(readMarket));
  app.get(
    "/meals",
    read(({ state, ...game }, c) => {
      const now = state.now - (saboteur.strike(c.var.seat, ["staleMeals"]) ? STALE_MEALS_MS : 0);
      return readMeals(
        { ...game, state: { ...state, now } },
        c.var.seat,
        turnIn(c),
        Number(c.req.query("restaurant_id")),
      );
    }),
  );
  return app;
}
