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

export interface Judgement extends Miss {
  readonly isRight: boolean;
  /** The rules passed it on. */
  readonly isUnread: boolean;
}

export type OrderJudge = (orderCase: OrderCase, model: Model | undefined, turn: number) => Promise<Judgement>;

/** Reads a case as the Maître does in service, with the whole menu in stock. */
export function createOrderJudge(catalog: Catalog): OrderJudge {
  const reader = createOrderReader(catalog);
  const { signal } = new AbortController();
  const everyDish = new Set(catalog.byName.keys());
  const allows = (dish: string | null, intolerances: readonly string[]): boolean => {
    const recipe = catalog.byName.get(dish ?? "");
    return recipe === undefined || isSafe(recipe, intolerances);
  };
  return async ({ text, menu, ...expected }, model, turn) => {
    const listed = menu.length > 0 ? new Set(menu) : everyDish;
    const reading = reader.read(text, listed);
    const isUnread = reading.dish === null || reading.unreadIntolerance === true;
    let { dish, intolerances } = reading;
    if (isUnread) {
      const candidates = reading.match === "exact" && reading.dish ? [reading.dish] : [...listed];
      const order = { model, catalog, reader, text, candidates, intolerances, turn, signal };
      ({ dish, intolerances } = await askModelForDish(order));
    }
    const cooked = allows(dish, intolerances) ? dish : null;
    // A dish that is ordered against the customer's own intolerance may be labelled by its name, or as none.
    const wanted = allows(expected.dish, expected.intolerances) ? expected.dish : null;
    const isRight = cooked === wanted && xor(intolerances, expected.intolerances).length === 0;
    const isUnsafe = !allows(cooked, expected.intolerances);
    return { text, expected, got: { dish: cooked, intolerances }, isUnsafe, isRight, isUnread };
  };
}

export function describeAnswer({ dish, intolerances }: Answer): string {
  return [dish ?? "no dish", ...intolerances.map((name) => `no ${name}`)].join("; ");
}

export async function scoreOrders(
  cases: readonly OrderCase[],
  catalog: Catalog,
  model: Model | undefined,
): Promise<OrderScores> {
  const judge = createOrderJudge(catalog);
  const misses: Miss[] = [];
  const times: number[] = [];
  let [puzzles, missedIntolerances] = [0, 0];
  // Each case is a turn of its own, so that a long file never runs out of tokens.
  for (const [turn, orderCase] of cases.entries()) {
    const startedAt = performance.now();
    const { isRight, isUnread, ...miss } = await judge(orderCase, model, turn);
    times.push(performance.now() - startedAt);
    puzzles += Number(isUnread);
    missedIntolerances += difference(miss.expected.intolerances, miss.got.intolerances).length;
    if (!isRight) misses.push(miss);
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
