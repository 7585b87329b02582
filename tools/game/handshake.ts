import pRetry from "p-retry";
import type { Logger } from "pino";
import { ZodError } from "zod";
import { messageOf, UserError } from "../../game/errors.ts";
import type { GameServer } from "./http.ts";
import { isPermanent, RequestError } from "./request-error.ts";

const NO_ANSWER_MS = 10_000;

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

  const attempt = (): Promise<Result> =>
    ask().catch((error) => {
      const refusal = explainRefusal(server, error);
      if (refusal) throw refusal;
      if (error instanceof RequestError && error.status) {
        log.warn({ status: error.status }, "the server is not ready; trying again");
        clearTimeout(timer);
        timer = setTimeout(giveUp, NO_ANSWER_MS);
      }
      cause = messageOf(error.cause ?? error);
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

/** The error for a failure that trying again cannot mend. */
export function explainRefusal({ url, restaurantId }: GameServer, error: unknown): UserError | undefined {
  if (
    error instanceof ZodError ||
    error instanceof SyntaxError ||
    (error instanceof RequestError && error.fault === "shape")
  ) {
    return new UserError(`${url} does not answer like a Hackapizza server. Check GAME_URL.`);
  }
  if (!isPermanent(error)) return undefined;
  switch (error instanceof RequestError && error.status) {
    case 401:
      return new UserError("The server refused the key (401). Check GAME_API_KEY.");
    case 403:
      return new UserError(
        `Restaurant ${restaurantId} does not belong to this key (403). Check RESTAURANT_ID.`,
      );
    case 404:
      return new UserError(
        `${url} knows no restaurant ${restaurantId} (404). Check RESTAURANT_ID and GAME_URL.`,
      );
    default:
      return new UserError(`${url} refused us (${messageOf(error)}). Check GAME_URL.`);
  }
}
