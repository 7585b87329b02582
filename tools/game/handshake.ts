import pRetry from "p-retry";
import type { Logger } from "pino";
import { messageOf, UserError } from "../../game/errors.ts";
import type { GameServer } from "./http.ts";
import { isPermanent, isUnreadable, RequestError } from "./request-error.ts";

const NO_ANSWER_MS = 10_000;
/** One garbled reply is no reason to give up. */
const TRIES_IF_UNREADABLE = 3;

/**
 * Makes a first request. A server that is busy or failing is tried for as long as it answers; one that is
 * silent for ten seconds, or refuses us, ends it with an error that names the cure.
 */
export async function handshake<Result>(
  server: GameServer,
  ask: () => Promise<Result>,
  log: Logger,
): Promise<Result> {
  const silence = new AbortController();
  let cause = "it does not answer";
  const giveUp = (): void =>
    silence.abort(
      new UserError(
        `No answer from ${server.url} in ten seconds (${cause}). Check GAME_URL, and that the server is up.`,
      ),
    );
  let timer = setTimeout(giveUp, NO_ANSWER_MS);
  const gaveUp = new Promise<never>((_, reject) =>
    silence.signal.addEventListener("abort", () => reject(silence.signal.reason)),
  );

  const attempt = (count: number): Promise<Result> =>
    ask().catch((error) => {
      const refusal = explainRefusal(server, error);
      if (refusal && (!isUnreadable(error) || count >= TRIES_IF_UNREADABLE)) throw refusal;
      if (error instanceof RequestError && error.status) {
        log.warn({ cause: error.message }, "the server is not ready; trying again");
        clearTimeout(timer);
        timer = setTimeout(giveUp, NO_ANSWER_MS);
      }
      cause = messageOf(error);
      throw new Error(cause);
    });
  const shouldRetry = ({ error }: { error: Error }): boolean => !(error instanceof UserError);
  try {
    const options = {
      retries: Infinity,
      minTimeout: 50,
      maxTimeout: 2000,
      signal: silence.signal,
      shouldRetry,
    };
    return await Promise.race([pRetry(attempt, options), gaveUp]);
  } finally {
    clearTimeout(timer);
  }
}

/** The error for a first request's failure that trying again cannot mend: what the server said, then the cure. */
export function explainRefusal({ url, restaurantId }: GameServer, error: unknown): UserError | undefined {
  if (!(error instanceof RequestError)) return undefined;
  const { status, message } = error;
  const explain = (cause: string, cure: string): UserError =>
    new UserError(`${cause} (${message}). ${cure}`.trim());
  if (status === 401) return explain("The server refused the key", "Check GAME_API_KEY.");
  if (isUnreadable(error)) return explain(`Cannot read what ${url} answers`, "");
  if (!isPermanent(error)) return undefined;
  if (error.path === "/mcp") return explain(`${url} does not let us use its tools`, "");
  if (status === 403)
    return explain(`Restaurant ${restaurantId} does not belong to this key`, "Check RESTAURANT_ID.");
  if (status === 404) return explain(`${url} does not know the address`, "Check RESTAURANT_ID and GAME_URL.");
  return explain(`${url} refused us`, "");
}
