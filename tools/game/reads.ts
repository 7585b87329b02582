import { delay } from "es-toolkit";
import PQueue from "p-queue";
import pRetry from "p-retry";
import type { Logger } from "pino";
import { z } from "zod";
import { messageOf } from "../../game/errors.ts";
import type { ListedTool } from "../../game/tools.ts";
import { MarketEntry, Meal, Menu, PastBid, Recipe, Restaurant } from "../../game/wire.ts";
import { type GameServer, request } from "./http.ts";
import { createReadWindow } from "./read-window.ts";
import { isPermanent, RequestError } from "./request-error.ts";

const URGENCY = { customer: 2, turn: 1, background: 0 };
/** Network jitter can bunch evenly spaced reads, so we leave room under the limit. */
const SPACING_MARGIN = 1.15;

export interface ReadOptions {
  /** Whom the read is for. A waiting customer goes first. */
  readonly urgency?: keyof typeof URGENCY;
  readonly signal?: AbortSignal;
  readonly retries?: number;
  /** For a list that only grows: the ids of the rows that are worth validating. */
  readonly only?: (id: string) => boolean;
}

/** Each read rejects only with a `RequestError`. */
export interface Reads {
  /** The least time between two reads. */
  readonly spacingMs: number;
  recipes(options?: ReadOptions): Promise<Recipe[]>;
  restaurants(options?: ReadOptions): Promise<Restaurant[]>;
  restaurant(options?: ReadOptions): Promise<Restaurant>;
  menu(options?: ReadOptions): Promise<Restaurant["menu"]>;
  bidHistory(turn: number, options?: ReadOptions): Promise<PastBid[]>;
  meals(turn: number, restaurantId: number, options?: ReadOptions): Promise<Meal[]>;
  marketEntries(options?: ReadOptions): Promise<MarketEntry[]>;
  /** Asks the server anew which tools it has. */
  tools(): Promise<ListedTool[]>;
}

interface Settings {
  readonly readsPerSecond: number;
  readonly timeoutMs: () => number;
  readonly log: Logger;
}

const List = z.array(z.unknown());

/** The reads that are plain GETs. The tools are listed over MCP. */
export function createReads(
  server: GameServer,
  { readsPerSecond, timeoutMs, log }: Settings,
): Omit<Reads, "tools"> {
  const spacingMs = Math.ceil((1000 * SPACING_MARGIN) / readsPerSecond);
  const queue = new PQueue({ intervalCap: 1, interval: spacingMs, strict: true });
  const clearToSend = createReadWindow(readsPerSecond);

  function get<Body>(path: string, schema: z.ZodType<Body>, options: ReadOptions = {}): Promise<Body> {
    const { urgency = "turn", signal, retries = 4 } = options;
    const attempt = async (count: number): Promise<Body> => {
      const exchange = async (): Promise<{ body: string }> => {
        await clearToSend();
        signal?.throwIfAborted();
        return request(server, path, timeoutMs() * Math.min(count, 4), { signal });
      };
      const { body } = await queue.add(exchange, { priority: URGENCY[urgency], signal });
      try {
        return schema.parse(JSON.parse(body));
      } catch (error) {
        throw new RequestError(`GET ${path} answered oddly: ${messageOf(error)}`, { fault: "shape" });
      }
    };
    return pRetry(attempt, {
      retries,
      signal,
      minTimeout: 25,
      maxTimeout: 2000,
      shouldRetry: async ({ error }) => {
        if (error instanceof RequestError && error.retryAfterMs) await delay(error.retryAfterMs, { signal });
        return !isPermanent(error);
      },
    }).catch((error) => {
      throw signal?.aborted ? new RequestError(`GET ${path} was cancelled`) : error;
    });
  }

  async function list<Row>(path: string, schema: z.ZodType<Row>, options: ReadOptions = {}): Promise<Row[]> {
    const { only } = options;
    const all = await get(path, List, options);
    const rows = only ? all.filter((row) => only(String((row as { id?: unknown } | null)?.id))) : all;
    // One odd row, such as a rival's, must not cost us the rest.
    const valid = rows.flatMap((row) => schema.safeParse(row).data ?? []);
    if (valid.length < rows.length) log.warn({ path, rows: rows.length - valid.length }, "skipped odd rows");
    return valid;
  }

  const ours = `/restaurant/${server.restaurantId}`;
  return {
    spacingMs,
    recipes: (options) => list("/recipes", Recipe, options),
    restaurants: (options) => list("/restaurants", Restaurant, options),
    restaurant: (options) => get(ours, Restaurant, options),
    menu: async (options) => (await get(`${ours}/menu`, Menu, options)).items,
    bidHistory: (turn, options) => list(`/bid_history?turn_id=${turn}`, PastBid, options),
    meals: (turn, id, options) => list(`/meals?turn_id=${turn}&restaurant_id=${id}`, Meal, options),
    marketEntries: (options) => list("/market/entries", MarketEntry, options),
  };
}
