import { delay } from "es-toolkit";
import pRetry from "p-retry";
import type { Expected } from "../../game/expected.ts";
import { MARKET_ENTRY, MEAL, MENU, PAST_BID, RECIPE, type Shape } from "../../game/salvage.ts";
import type { ListedTool } from "../../game/tools.ts";
import type { MarketEntry, Meal, PastBid, Recipe, Restaurant } from "../../game/wire.ts";
import type { Notify } from "../../memory/notices.ts";
import { type GameServer, request } from "./http.ts";
import { createReadQueue } from "./read-queue.ts";
import { createReading, type Reading } from "./reading.ts";
import { readJson } from "./replies.ts";
import { isPermanent, isUnreadable, RequestError } from "./request-error.ts";
import { createRestaurantReads } from "./restaurant-reads.ts";

const URGENCY = { customer: 2, turn: 1, background: 0 };
/** The pause between two looks at a surprising reply, as a share of the timeout: half a second in the real game. */
const PAUSE = 1 / 6;
/** Enough for every list of the turns that the server still answers for. */
const LISTS_REMEMBERED = 100;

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
  /** Hears of each field that is not as the real server sent it. */
  readonly notify: Notify;
  /** It stands in for a field that the server leaves out, and a reply that falls short of it is read again. */
  readonly expected?: () => Expected | undefined;
}

/** The reads that are plain GETs. The tools are listed over MCP. */
export function createReads(server: GameServer, settings: Settings): Omit<Reads, "tools"> {
  const { readsPerSecond, timeoutMs, notify, expected = () => undefined } = settings;
  const queue = createReadQueue(readsPerSecond);
  const restaurants = createRestaurantReads(server.restaurantId, expected, notify);
  const lengths = new Map([["/recipes", 1]]);

  function read<Result>(
    options: ReadOptions | undefined,
    ask: (reading: Reading) => Promise<Result>,
  ): Promise<Result> {
    const { urgency = "turn", signal, retries = 4 } = options ?? {};
    function attempt(count: number): Promise<Result> {
      const get: Reading["get"] = async (path) => {
        await queue.turn(URGENCY[urgency], signal);
        signal?.throwIfAborted();
        return readJson(
          path,
          await request(server, path, timeoutMs() * Math.min(count, 4), { signal }),
          notify,
        );
      };
      return ask(createReading(get, () => PAUSE * timeoutMs(), signal));
    }
    return pRetry(attempt, {
      retries,
      signal,
      minTimeout: 25,
      maxTimeout: 2000,
      onFailedAttempt({ error }) {
        if (!isUnreadable(error)) return;
        const text = `${error.message}. It is asked for again; if it stays so, Opuscoli needs an update.`;
        notify({ kind: "odd_reply", subject: error.path, text });
      },
      shouldRetry: async ({ error }) => {
        if (error instanceof RequestError && error.retryAfterMs) await delay(error.retryAfterMs, { signal });
        return error instanceof RequestError && !isPermanent(error);
      },
    }).catch((error) => {
      throw signal?.aborted ? new RequestError("the read was cancelled") : error;
    });
  }

  /** These lists hardly ever shrink, so one that has is read again. */
  function list<Row>(path: string, shape: Shape<Row>, options?: ReadOptions): Promise<Row[]> {
    return read(options, async ({ get, lookAgain }) => {
      const reply = await lookAgain(
        () => get(path),
        ({ length }) => Number(length < (lengths.get(path) ?? 0)),
      );
      const rows = reply.list(shape, options?.only);
      lengths.delete(path);
      lengths.set(path, reply.length);
      for (const oldest of [...lengths.keys()].slice(0, -LISTS_REMEMBERED)) lengths.delete(oldest);
      return rows;
    });
  }

  return {
    spacingMs: queue.spacingMs,
    recipes: (options) => list("/recipes", RECIPE, options),
    restaurants: (options) => read(options, restaurants.all),
    restaurant: (options) => read(options, restaurants.us),
    menu: (options) =>
      read(
        options,
        async ({ get }) => (await get(`/restaurant/${server.restaurantId}/menu`)).one(MENU).items,
      ),
    bidHistory: (turn, options) => list(`/bid_history?turn_id=${turn}`, PAST_BID, options),
    meals: (turn, id, options) => list(`/meals?turn_id=${turn}&restaurant_id=${id}`, MEAL, options),
    marketEntries: (options) => list("/market/entries", MARKET_ENTRY, options),
  };
}
