import { sum, sumBy } from "es-toolkit";
import { canCook } from "../../game/stock.ts";
import type { Recipe } from "../../game/wire.ts";
import { demandNow } from "../arena/rules/demand.ts";
import type { Game, Team } from "../arena/rules/state.ts";
import type { Demand } from "../arena/world.ts";

// The world's secrets, for scoring and for the best policy in hindsight. No strategy sees them.

/** One service without our seat. */
export interface Field {
  readonly demand: Demand;
  /** Split wherever a rival shuts. `elsewhere` is each kind of customer's pull to the rivals and to home. */
  readonly stretches: { customers: number; readonly elsewhere: readonly number[] }[];
}

/** What a seat could expect of the customers who came, had their choices gone as they do on average. */
export interface Takings {
  orders: number;
  /** What those orders would pay, and what the ones that it had stock for would. */
  asked: number;
  revenue: number;
}

export interface Tally {
  readonly field: Field;
  readonly takings: Takings;
  /** Call it before each customer chooses. */
  expectCustomer(): void;
}

/**
 * Adds up each customer's expected order, given the doors and the stock as they then stand. The sum has the same mean
 * as the real takings, whatever a strategy does, and far less noise.
 */
export function openTally(game: Game, us: Team): Tally {
  const field: Field = { demand: demandNow(game), stretches: [] };
  const takings: Takings = { orders: 0, asked: 0, revenue: 0 };
  const others = game.state.teams.filter((team) => team !== us && team.pull.length > 0);
  const kinds = (us.pull[0] ? us : others[0])?.pull ?? [];
  const recipes = us.pull[0] ? us.menu.map(({ name }) => game.catalog.byName.get(name) as Recipe) : [];
  const largestPortion = Math.max(
    0,
    ...recipes.map(({ ingredients }) => Math.max(...Object.values(ingredients))),
  );
  const worth = (isInStock: (dish: number) => boolean): number[] =>
    us.pull.map(({ listings }) =>
      sumBy(us.menu, ({ price }, dish) => (isInStock(dish) ? price * (listings[dish] ?? 0) : 0)),
    );

  const asked = worth(() => true);
  let [served, lastOrders, lastLack] = [asked, -1, -1];
  /** What can be cooked changes only with an order that takes some ingredient below a portion, or brings a purchase. */
  function checkStock(): void {
    if (us.audit.orders === lastOrders) return;
    const lack = sumBy(Object.values(us.stock), (units) => Math.max(0, largestPortion - units));
    if (lack !== lastLack || us.audit.unitsBought > 0)
      served = worth((dish) => canCook(recipes[dish] as Recipe, us.stock));
    [lastOrders, lastLack] = [us.audit.orders, lack];
  }

  function expectCustomer(): void {
    const elsewhere = kinds.map(
      (_, kind) =>
        field.demand.home + sumBy(others, ({ isOpen, pull }) => (isOpen ? (pull[kind]?.total ?? 0) : 0)),
    );
    const stretch = field.stretches.at(-1);
    if (stretch && sum(stretch.elsewhere) === sum(elsewhere)) stretch.customers += 1;
    else field.stretches.push({ customers: 1, elsewhere });
    if (!us.isOpen) return;
    checkStock();
    us.pull.forEach(({ total }, kind) => {
      const perPull = total > 0 ? 1 / kinds.length / (total + (elsewhere[kind] ?? 0)) : 0;
      takings.orders += perPull * total;
      takings.asked += perPull * (asked[kind] ?? 0);
      takings.revenue += perPull * (served[kind] ?? 0);
    });
  }
  return { field, takings, expectCustomer };
}
