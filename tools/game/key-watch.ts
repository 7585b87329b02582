import { UserError } from "../../game/errors.ts";
import type { GameServer } from "./http.ts";

/** A server that restarts may refuse a good key for a moment. */
const REFUSED_FOR_MS = 30_000;
const LEAST_REFUSALS = 3;

/**
 * The same server, watched. Once the stream, the tools or the reads have done nothing but refuse the key for
 * half a minute, `refusal` aborts with the error that play should end with, so that a supervisor notices.
 */
export function watchKey(server: GameServer): { server: GameServer; refusal: AbortSignal } {
  const refused = new AbortController();
  const streaks = new Map<string, { since: number; count: number }>();
  const watched: GameServer = {
    ...server,
    async fetch(url, init) {
      const reply = await server.fetch(url, init);
      const path = url.slice(server.url.length);
      const door = /^\/(events|mcp)/.exec(path)?.[1] ?? "reads";
      // A read may be forbidden for what it asks, but our own stream only for whose key asks.
      if (reply.status === 401 || (reply.status === 403 && door === "events")) {
        const { since = performance.now(), count = 0 } = streaks.get(door) ?? {};
        streaks.set(door, { since, count: count + 1 });
        if (count + 1 >= LEAST_REFUSALS && performance.now() - since >= REFUSED_FOR_MS) {
          const last = `${init.method ?? "GET"} ${path} answered ${reply.status}`;
          const cause = `The server has refused the key for ${REFUSED_FOR_MS / 1000} seconds (${last})`;
          refused.abort(new UserError(`${cause}. Check GAME_API_KEY, then start again.`));
        }
      } else if (reply.status < 300) streaks.delete(door);
      return reply;
    },
  };
  return { server: watched, refusal: refused.signal };
}
