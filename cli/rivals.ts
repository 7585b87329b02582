import { REACTING_RIVALS } from "../evals/arena/rivals/reacting/reacting.ts";
import type { GameOptions } from "../evals/arena/rules/create.ts";
import { messageOf } from "../game/errors.ts";
import { printable } from "../game/text.ts";
import { loadStrategy } from "./load-strategy.ts";

/** The arena's clock runs on while it waits for a rival's module. */
const TIMEOUT_MS = 2000;

/** The arena's options for `--rival`. */
export async function reactingRivals(specs: readonly string[] = []): Promise<GameOptions> {
  return {
    reacting: await Promise.all(specs.map((spec) => loadStrategy(spec, TIMEOUT_MS, REACTING_RIVALS))),
    onRivalFailure: ({ failed, standIn, error }) =>
      console.error(printable(`${standIn} plays this turn for the rival ${failed}. ${messageOf(error)}`)),
  };
}
