import { maxBy, sumBy, uniq, without } from "es-toolkit";
import { dishPrice, type Limits, priceRange } from "../../../game/limits.ts";
import type { MenuItem } from "../../../game/tools.ts";
import type { Situation } from "../../strategy.ts";
import { dot } from "../demand/gaussian.ts";
import { gradeOf } from "../demand/price-bands.ts";
import { type Policy, priceAt, type Scored, scoreOf } from "./policy.ts";
import { importanceOf, type Scenario } from "./scenarios.ts";
import type { Selection } from "./selections.ts";
import { lessonOf, TRIALS } from "./trial.ts";

/** As shares of the highest price. */
const LEVELS = [1, 0.87, 0.75, 0.64, 0.54, 0.45, 0.37, 0.3, 0.24, 0.18, 0.13, 0.09, 0.06, 0.035, 0.02];
const TILTS = [0, 0.07, 0.18, 0.35];
/** A tilt must gain this share of the profit, times its size. A smaller gain is mostly chance in the scenarios. */
const TILT_DOUBT = 0.02;
const FINE_STEPS = [0.88, 0.94, 0.97, 1.03, 1.07, 1.15];
/** The share of a turn's profit that may go to hurting a rival. Our model of it may be wrong. */
const MOST_SACRIFICED = 0.2;
/** The odd price that shows up a rival that copies us, as a factor on the usual one. */
const MARKER = 0.6;
/** In a shorter menu, a loss leader would take too many of the orders. */
export const LEAST_FOR_A_LEADER = 4;

export interface Search {
  readonly scenarios: readonly Scenario[];
  /** The longest first. */
  readonly selections: readonly [Selection, ...Selection[]];
  readonly budget: number;
  readonly limits: Limits;
  /** The turns over which a trial of prices must pay back. */
  readonly curiosity: number;
}

/** The policy of the highest expected value, found by improving one choice at a time. */
export function choosePolicy({ scenarios, selections, budget, limits, curiosity }: Search): Policy {
  const score = (policy: Policy): Scored => scoreOf(policy, scenarios, budget, limits);
  const [lowest, highest] = priceRange(limits);
  const canLead = ({ recipes }: Selection): boolean => recipes.length >= LEAST_FOR_A_LEADER;
  const [selection] = selections;
  const byLevel = uniq(LEVELS.map((share) => Math.max(lowest, share * highest))).map((level) =>
    score({ selection, level, tilt: 0, hasLossLeader: canLead(selection) }),
  );
  const ideals = scenarios.map((_, i) => maxBy(byLevel, ({ profits }) => profits[i] as number) as Scored);
  const idealProfits = ideals.map(({ profits }, i) => profits[i] as number);
  const weights = idealProfits.map(importanceOf);
  const profit = ({ profits }: Scored): number => dot(profits, weights);
  const most = Math.max(...byLevel.map(profit));
  const floor = most - MOST_SACRIFICED * Math.abs(most);
  const worth = (one: Scored): number => dot(one.values, weights) - 10 * Math.max(0, floor - profit(one));

  let best = maxBy(byLevel, worth) as Scored;
  const improve = (changes: readonly Partial<Policy>[], by = worth): void => {
    best = maxBy([best, ...changes.map((change) => score({ ...best.policy, ...change }))], by) as Scored;
  };
  const improveLevel = (): void => {
    const { level, tilt } = best.policy;
    const steps = FINE_STEPS.filter((step) => step < 1 || tilt > 0 || level < highest);
    improve(steps.map((step) => ({ level: level * step })));
  };
  // The level comes first, or a tilt would be chosen only as a way to move it.
  const improvePrices = (): void => {
    improveLevel();
    const before = best.policy.tilt;
    improve(
      without(TILTS, before).map((tilt) => ({ tilt })),
      (one) => worth(one) - TILT_DOUBT * one.policy.tilt * Math.abs(most),
    );
    if (best.policy.tilt !== before) improveLevel();
  };
  improve([{ hasLossLeader: false }], profit);
  improvePrices();
  // The dishes are chosen for profit alone: a shorter menu would only hand customers to the other rivals.
  const { hasLossLeader } = best.policy;
  improve(
    selections
      .slice(1)
      .map((other) => ({ selection: other, hasLossLeader: hasLossLeader && canLead(other) })),
    profit,
  );
  if (best.policy.selection !== selection) improvePrices();

  const doubt = dot(idealProfits, weights) - most;
  const favourites = ideals.map(({ policy }) => policy.level);
  const dishes = best.policy.selection.recipes.length;
  const trials = TRIALS.filter(
    ({ share, factor }) => share * dishes >= 1 && (factor < 1 || best.policy.level < 0.8 * highest),
  );
  improve(
    trials.map((trial) => ({ trial })),
    (one) => worth(one) + (one.policy.trial ? curiosity * doubt * lessonOf(one, favourites) : 0),
  );
  return best.policy;
}

/** Spells a policy out, with every price times `factor`. A marked menu has one odd price at least. */
export function menuOf(
  policy: Policy,
  { catalog, random, rivals }: Situation,
  limits: Limits,
  { factor, isMarked }: { readonly factor: number; readonly isMarked: boolean },
): MenuItem[] {
  const { selection, trial, hasLossLeader } = policy;
  const { length } = selection.recipes;
  // The odd prices fall on other dishes in each turn and each seat, which shows up a rival that copies them.
  const start = Math.floor(random() * length) + sumBy(rivals, ({ id }) => Math.abs(id));
  return selection.recipes.map(({ name }, i) => {
    const place = (start + i) % length;
    const isTried = trial && Math.floor((place + 1) * trial.share) > Math.floor(place * trial.share);
    const odd = place > 0 ? 1 : hasLossLeader ? 0 : isMarked && length > 20 ? MARKER : 1;
    const price = priceAt(policy, gradeOf(name, catalog), limits, isTried ? trial.factor : odd);
    return { name, price: dishPrice(name, price * factor, limits) };
  });
}
