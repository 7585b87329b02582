import { createCatalog } from "../../../../game/catalog.ts";
import { adaptive } from "../../../../strategy/adaptive/adaptive.ts";
import { cookable, legalPrice } from "../../../../strategy/menu.ts";
import { drawWorld } from "../../../arena/world.ts";
import { playGame } from "../../../tournament/play.ts";
import { summariseRecorded, turnsOf } from "../estimate.ts";
import { replayTurn } from "../turn.ts";

export const pricedAt = (factor) => (menu) =>
  menu.map((dish) => ({ ...dish, price: legalPrice(factor * dish.price) }));
export const halfTheMenu = (menu) => menu.filter((_, index) => index % 2 === 0);

/** Plays a game, and returns the profit of each turn but the last, with what a recording of it would hold. */
function play(strategy, fixture) {
  const [turns, plans] = [[], []];
  const watched = {
    ...strategy,
    plan(belief, situation) {
      turns.push({ balance: situation.balance, rivals: situation.rivals });
      return strategy.plan(belief, situation);
    },
    replan: (...args) => plans[plans.push(strategy.replan(...args)) - 1],
    learn(belief, record, catalog) {
      turns[record.turn - 1].record = record;
      return strategy.learn(belief, record, catalog);
    },
  };
  const played = playGame(watched, fixture, "off").turns;
  turns.pop();
  const revenueIn = ({ restaurants, ourId }) => restaurants.find(({ id }) => id === ourId).revenue;
  return {
    turns,
    plans,
    profits: turns.map(({ record }, turn) => revenueIn(record) - played[turn].auctionSpend),
  };
}

/** Repeats recorded plans with a changed menu, so that one more game gives every turn's true counterfactual. */
function repeating(plans, change) {
  return {
    name: "repeating",
    prior: () => null,
    learn: () => null,
    plan: (_, { turn }) => plans[turn - 1],
    replan: (_, { catalog }, plan, stock) => ({ ...plan, menu: cookable(change(plan.menu), catalog, stock) }),
    shouldClose: () => false,
  };
}

/** For each change to adaptive's menu: the estimates from a recorded game, beside what really happens in the arena. */
export function checkEstimates({ family, seed, recipes, turns }, changes) {
  const fixture = { seed, world: drawWorld(family, seed), recipes, turns: turns + 1 };
  const recorded = play({ ...adaptive, shouldClose: () => false }, fixture);
  const inputs = turnsOf([{ catalog: createCatalog(recipes), seed, turns: recorded.turns }], seed);
  return changes.map((change) => {
    const [a, b] = [repeating(recorded.plans, (menu) => menu), repeating(recorded.plans, change)];
    const { profits } = play(b, fixture);
    const estimated = summariseRecorded(
      inputs,
      inputs.map((input) => replayTurn([a, b], input)),
    );
    const byTurn = estimated.turns.map((one, turn) => ({
      profit: { ...one.b, truth: profits[turn] },
      difference: { ...one.difference, truth: profits[turn] - recorded.profits[turn] },
    }));
    const truth = byTurn.reduce((total, { difference }) => total + difference.truth, 0);
    return { byTurn, total: { ...estimated.difference, truth } };
  });
}
