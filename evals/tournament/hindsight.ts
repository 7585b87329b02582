import { maxBy, memoize, range, uniq } from "es-toolkit";
import { createCatalog } from "../../game/catalog.ts";
import { MAX_PRICE } from "../../game/rules.ts";
import { fixedStrategy } from "./fixed.ts";
import { type Fixture, playGame } from "./play.ts";
import { type FixedPolicy, paperProfit, roughProfit, spellOut } from "./policy.ts";
import type { Result } from "./result.ts";
import type { Field } from "./truth.ts";

export const BEST_FIXED = "best fixed";

const MENU_SHARES = [0.005, 0.01, 0.02, 0.04, 0.07, 0.12, 0.2, 0.35, 0.5, 0.7, 0.85, 1];
const PRICES = range(17).map((step) => Math.round(MAX_PRICE * 0.8 ** step));
const TILTS = [0, 0.3, 0.6, 1, 1.5];

type Score = (policy: FixedPolicy) => number;
type Step = (policy: FixedPolicy, way: number) => Partial<FixedPolicy>;

const STEPS = {
  price: ({ price }, way) => ({ price: Math.round(price * 1.05 ** way) }),
  margin: ({ margin }, way) => ({ margin: Math.max(1, margin + way * 0.25 * Math.ceil(margin - 1 || 1)) }),
  safety: ({ safety }, way) => ({ safety: Math.max(0, safety + way * 0.75) }),
} satisfies Record<string, Step>;

/** Steps along one choice, up or else down, for as long as that gains. */
function climb(from: FixedPolicy, step: Step, score: Score, way = 1, canTurn = true): FixedPolicy {
  const next = { ...from, ...step(from, way) };
  if (score(next) > score(from)) return climb(next, step, score, way, false);
  return canTurn ? climb(from, step, score, -way, false) : from;
}

function once<Value>(of: (policy: FixedPolicy) => Value): (policy: FixedPolicy) => Value {
  return memoize(of, { getCacheKey: (policy) => JSON.stringify(policy) });
}

/**
 * Knows the true demand, every turn's crowd and every rival's menus, but not which listing each customer picks. It
 * searches on paper. Where paper misses something, as with scarce supply, it plays the game again and again.
 */
export function bestInHindsight(
  fixture: Fixture,
  fields: readonly Field[],
): { policy: FixedPolicy; result: Result } {
  const catalog = createCatalog(fixture.recipes.toSorted((a, b) => b.prestige - a.prestige));
  const choiceOf = once((policy) => spellOut(policy, fields, catalog));
  const play = once(
    (policy) =>
      playGame(
        fixedStrategy(BEST_FIXED, () => choiceOf(policy)),
        fixture,
        "off",
      ).result,
  );
  const roughly: Score = (policy) => roughProfit(choiceOf(policy));
  const onPaper: Score = once((policy) => paperProfit(choiceOf(policy)));
  const inPlay: Score = (policy) => play(policy).expectedProfit;

  const dishes = catalog.recipes.length;
  let best: FixedPolicy = { dishes, price: MAX_PRICE, tilt: 0, bait: false, margin: 1, safety: 3, bid: 1 };
  const choose = (score: Score, changes: Partial<FixedPolicy>[]): void => {
    best = maxBy([best, ...changes.map((change) => ({ ...best, ...change }))], score) ?? best;
  };
  const refine = (score: Score, ...steps: Step[]): void => {
    for (const step of steps) best = climb(best, step, score);
  };

  for (let pass = 0; pass < 2; pass++) {
    choose(roughly, [{ bait: !best.bait }]);
    choose(
      roughly,
      PRICES.map((price) => ({ price })),
    );
    refine(roughly, STEPS.price);
    choose(
      roughly,
      TILTS.flatMap((tilt) => [0.9, 1].map((factor) => ({ tilt, price: Math.round(best.price * factor) }))),
    );
    choose(
      roughly,
      uniq(MENU_SHARES.map((share) => Math.ceil(share * dishes))).map((dishes) => ({ dishes })),
    );
  }
  refine(onPaper, STEPS.margin, STEPS.safety, STEPS.margin, STEPS.price);

  const isScarce = fixture.world.supply !== null;
  if (isScarce)
    choose(
      inPlay,
      [2, 3, 4, 5, 7].map((bid) => ({ bid })),
    );
  if (isScarce || fields.some(({ demand }) => demand.reputation > 0))
    refine(inPlay, STEPS.safety, STEPS.price);
  return { policy: best, result: play(best) };
}
