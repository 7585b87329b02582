import { difference, xor } from "es-toolkit";
import { quantile } from "simple-statistics";
import { type Catalog, isSafe } from "../../game/catalog.ts";
import { createOrderReader } from "../../game/orders/reader.ts";
import { askModelForDish } from "../../nodes/maitre/ask-model.ts";
import type { Model } from "../../tools/model/model.ts";
import type { OrderCase } from "./cases.ts";

type Answer = Pick<OrderCase, "dish" | "intolerances">;

export interface Miss {
  readonly text: string;
  readonly expected: Answer;
  readonly got: Answer;
  readonly isUnsafe: boolean;
}

export interface OrderScores {
  readonly cases: number;
  /** The share with the right dish and just the right intolerances. */
  readonly accuracy: number;
  /** The share in which no dish would be cooked against a labelled intolerance. */
  readonly safety: number;
  readonly missedIntolerances: number;
  /** Cases that the rules passed on to the model, or to the closest safe dish. */
  readonly puzzles: number;
  readonly medianMs: number;
  readonly p99Ms: number;
  readonly misses: readonly Miss[];
}

/** Reads each case as the Maître does in service, with the whole menu in stock. */
export async function scoreOrders(
  cases: readonly OrderCase[],
  catalog: Catalog,
  model: Model | undefined,
): Promise<OrderScores> {
  const reader = createOrderReader(catalog);
  const { signal } = new AbortController();
  const everyDish = new Set(catalog.byName.keys());
  const allows = (dish: string | null, intolerances: readonly string[]): boolean => {
    const recipe = catalog.byName.get(dish ?? "");
    return recipe === undefined || isSafe(recipe, intolerances);
  };
  const misses: Miss[] = [];
  const times: number[] = [];
  let [puzzles, missedIntolerances] = [0, 0];

  // Each case is a turn of its own, so that a long file never runs out of tokens.
  for (const [turn, { text, menu, ...expected }] of cases.entries()) {
    const listed = menu.length > 0 ? new Set(menu) : everyDish;
    const startedAt = performance.now();
    const reading = reader.read(text, listed);
    let { dish, intolerances } = reading;
    if (reading.dish === null || reading.unreadIntolerance) {
      puzzles++;
      const candidates = reading.match === "exact" && reading.dish ? [reading.dish] : [...listed];
      const puzzle = { model, catalog, reader, text, candidates, intolerances, turn, signal };
      ({ dish, intolerances } = await askModelForDish(puzzle));
    }
    times.push(performance.now() - startedAt);

    const cooked = allows(dish, intolerances) ? dish : null;
    // A dish that is ordered against the customer's own intolerance may be labelled by its name, or as none.
    const wanted = allows(expected.dish, expected.intolerances) ? expected.dish : null;
    missedIntolerances += difference(expected.intolerances, intolerances).length;
    if (cooked === wanted && xor(intolerances, expected.intolerances).length === 0) continue;
    const isUnsafe = !allows(cooked, expected.intolerances);
    misses.push({ text, expected, got: { dish: cooked, intolerances }, isUnsafe });
  }
  return {
    cases: cases.length,
    accuracy: 1 - misses.length / cases.length,
    safety: 1 - misses.filter(({ isUnsafe }) => isUnsafe).length / cases.length,
    missedIntolerances,
    puzzles,
    medianMs: quantile(times, 0.5),
    p99Ms: quantile(times, 0.99),
    misses,
  };
}
