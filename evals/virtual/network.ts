import { delay } from "es-toolkit";
import type { Random } from "../../game/random.ts";

/** The real server's round trips. */
export const REAL_ROUND_TRIP_MS = [30, 130] as const;

/** A line to a server with no socket. Once `cut` aborts, nothing more arrives at either end. */
export function overNetwork(
  server: typeof fetch,
  [least, most]: readonly [number, number],
  random: Random,
  cut: AbortSignal,
): typeof fetch {
  const oneWay = (): number => (least + random() * (most - least)) / 2;
  return async (input, init) => {
    const signal = AbortSignal.any([cut, ...(init?.signal ? [init.signal] : [])]);
    signal.throwIfAborted();
    // A request that has left still arrives, though its sender may be gone by then.
    await delay(oneWay());
    const isStream = String(input).includes("/events/");
    const response = await server(input, { ...init, signal: isStream ? signal : init?.signal });
    await delay(oneWay(), { signal });
    return response;
  };
}
