import { delay } from "es-toolkit";
import pRetry from "p-retry";
import {
  MARKET_ENTRY,
  MEAL,
  MENU,
  PAST_BID,
  RECIPE,
  restaurantShape,
  type Shape,
} from "../../game/salvage.ts";
import type { ListedTool } from "../../game/tools.ts";
import type { MarketEntry, Meal, PastBid, Recipe, Restaurant } from "../../game/wire.ts";
import type { Notify } from "../../memory/notices.ts";
import { type GameServer, request } from "./http.ts";
import { createReadQueue } from "./read-queue.ts";
import { type JsonReply, readJson } from "./replies.ts";
import { isPermanent, isUnreadable, RequestError } from "./request-error.ts";

const URGENCY = { customer: 2, turn: 1, background: 0 };
/** A reply that we cannot read is asked for this many times before we turn to another source. */
const TRIES_BEFORE_FALLBACK = 2;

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
}

type Get = (path: string) => Promise<JsonReply>;

/** The reads that are plain GETs. The tools are listed over MCP. */
export function createReads(
  server: GameServer,
  { readsPerSecond, timeoutMs, notify }: Settings,
): Omit<Reads, "tools"> {
  const queue = createReadQueue(readsPerSecond);

  function read<Result>(
    options: ReadOptions | undefined,
    ask: (get: Get) => Promise<Result>,
  ): Promise<Result> {
    const { urgency = "turn", signal, retries = 4 } = options ?? {};
    const attempt = (count: number): Promise<Result> =>
      ask(async (path) => {
        await queue.turn(URGENCY[urgency], signal);
        signal?.throwIfAborted();
        return readJson(
          path,
          await request(server, path, timeoutMs() * Math.min(count, 4), { signal }),
          notify,
        );
      });
    return pRetry(attempt, {
      retries,
      signal,
      minTimeout: 25,
      maxTimeout: 2000,
      shouldRetry: async ({ error }) => {
        if (error instanceof RequestError && error.retryAfterMs) await delay(error.retryAfterMs, { signal });
        return error instanceof RequestError && !isPermanent(error);
      },
    }).catch((error) => {
      throw signal?.aborted ? new RequestError("the read was cancelled") : error;
    });
  }

  const list = <Row>(path: string, shape: Shape<Row>, options?: ReadOptions): Promise<Row[]> =>
    read(options, async (get) => (await get(path)).list(shape, options?.only));

  // Two endpoints show our restaurant, and no turn can be played without it, so each stands in for the other.
  const ours = `/restaurant/${server.restaurantId}`;
  const isUs = ({ id }: Restaurant): boolean => id === server.restaurantId;
  let lastSeen: readonly Restaurant[] = [];
  const restaurant = restaurantShape((id) => lastSeen.find((each) => each.id === id));
  const us = async (get: Get): Promise<Restaurant> => (await get(ours)).one(restaurant);

  async function everyone(get: Get): Promise<Restaurant[]> {
    try {
      lastSeen = (await get("/restaurants")).list(restaurant);
      return [...lastSeen];
    } catch (error) {
      if (!isPermanent(error) && !isUnreadable(error)) throw error;
      notify({ kind: "odd_reply", subject: "/restaurants", text: `${error.message}. Rivals may go unseen.` });
      return [];
    }
  }

  async function everyoneWithUs(get: Get, tries = TRIES_BEFORE_FALLBACK): Promise<Restaurant[]> {
    const all = await everyone(get);
    if (all.some(isUs)) return all;
    return tries > 1 ? everyoneWithUs(get, tries - 1) : [...all, await us(get)];
  }

  return {
    spacingMs: queue.spacingMs,
    recipes: (options) => list("/recipes", RECIPE, options),
    restaurants: (options) => read(options, everyoneWithUs),
    restaurant: (options) =>
      read(options, (get) =>
        us(get).catch(async (error) => {
          const listed = isUnreadable(error) && (await everyone(get)).find(isUs);
          if (!listed) throw error;
          notify({
            kind: "odd_reply",
            subject: ours,
            text: `${error.message}. /restaurants stands in for it.`,
          });
          return listed;
        }),
      ),
    menu: (options) => read(options, async (get) => (await get(`${ours}/menu`)).one(MENU).items),
    bidHistory: (turn, options) => list(`/bid_history?turn_id=${turn}`, PAST_BID, options),
    meals: (turn, id, options) => list(`/meals?turn_id=${turn}&restaurant_id=${id}`, MEAL, options),
    marketEntries: (options) => list("/market/entries", MARKET_ENTRY, options),
  };
}
