import { compact, sumBy, uniq } from "es-toolkit";
import { UserError } from "../../game/errors.ts";
import { counted, figure, listed, span } from "../../game/figures.ts";
import type { Bid } from "../../game/tools.ts";
import { limitsAt } from "../../memory/limits.ts";
import type { Ledger } from "../../memory/tables/operating.ts";
import type { Tables } from "../../memory/tables/tables.ts";
import { matchNames } from "./lookup.ts";
import { worthOf } from "./losses.ts";
import { type Recipes, type StockLine, stockLines, storedRecipes } from "./stock.ts";

export interface IngredientExplanation extends StockLine {
  readonly turn: number;
  /** The strategy's units and first bid for it, before the purse, the limits or a person changed it. */
  readonly planned: { readonly quantity: number; readonly bid: number } | null;
  /** The strategy's own words, if it gave any. */
  readonly reason: string | null;
  /** How many planned dishes hold it, and the units that their expected orders use. */
  readonly dishes: number;
  readonly expectedUnits: number;
  /** All of the above and what came of it, in sentences. */
  readonly story: readonly string[];
}

/** Why we bid as we did for an ingredient, and what came of it. */
export function explainIngredient(tables: Tables, typed: string, turn: number): IngredientExplanation {
  const [ledger] = tables.turn_books.find({ turnId: turn });
  if (!ledger) throw new UserError(`The player made no plan in turn ${turn}, and so bid for nothing.`);
  const recipes = storedRecipes(tables);
  const lines = stockLines(tables, recipes, ledger);
  const name = findIngredient(typed, recipes, lines);
  const nothing = { name, bid: null, asked: 0, won: null, held: 0, left: 0, field: null };
  const line = lines.find((row) => row.name === name) ?? nothing;

  const { plan } = ledger;
  const planned = (ledger.isLate ? [] : plan.bids).filter(({ ingredient }) => ingredient === name);
  const unitsIn = (dish: string): number => recipes.get(dish)?.[name] ?? 0;
  const dishes = plan.menu.filter((dish) => unitsIn(dish.name) > 0);
  const facts = {
    ...line,
    turn,
    planned: planned[0]
      ? { quantity: sumBy(planned, ({ quantity }) => quantity), bid: planned[0].bid }
      : null,
    reason: (!ledger.isLate && plan.reasons?.[name]) || null,
    dishes: dishes.length,
    expectedUnits: Number(sumBy(dishes, (dish) => dish.expectedOrders * unitsIn(dish.name)).toFixed(1)),
  };
  const short = tables.service_log
    .find({ turnId: turn, outcome: "lost" })
    .filter(({ missing }) => missing?.includes(name));
  const story = [
    ...(ledger.isLate ? ["The player made no plan until the auction was over."] : whyPlanned(facts, ledger)),
    ...limitsOn(tables, name, turn),
    turnBefore(tables, recipes, name, turn),
    whatWasBid(facts, ledger),
    line.field && `Everyone's filled bids for it were at ${span(line.field)}.`,
    ...tables.market_history
      .find({ turnId: turn, ingredient: name })
      .map(
        ({ side, quantity, price }) =>
          `We ${side === "BUY" ? "bought" : "sold"} ${quantity} on the market, for ${figure(price)}.`,
      ),
    line.held > 0 &&
      `Of ${counted(line.held, "unit")} in stock, ${line.held - line.left} went into dishes and ${line.left} did not.`,
    short.length > 0 &&
      `For lack of it we lost ${counted(short.length, "order")}, worth ${figure(sumBy(short, (ticket) => worthOf(ticket, ledger) ?? 0))}.`,
  ];
  return { ...facts, story: compact(story) };
}

type Facts = Omit<IngredientExplanation, "story">;

function findIngredient(typed: string, recipes: Recipes, lines: readonly StockLine[]): string {
  const known = uniq([
    ...lines.map(({ name }) => name),
    ...[...recipes.values()].flatMap(Object.keys),
  ]).sort();
  const [name, ...others] = matchNames(typed, known);
  if (name === undefined)
    throw new UserError(`There is no ingredient "${typed}". There are ${listed(known, 10)}.`);
  if (others.length > 0)
    throw new UserError(`"${typed}" fits ${listed([name, ...others], 10)}. Give more of the name.`);
  return name;
}

/** Such as "8 units at 2 each and 5 units at 1 each": a basket can bid for an ingredient twice. */
function bidsFor(name: string, basket: readonly Bid[]): string {
  const lines = basket.filter(({ ingredient }) => ingredient === name);
  return (
    listed(lines.map(({ quantity, bid }) => `${counted(quantity, "unit")} at ${figure(bid)} each`)) || "none"
  );
}

function whyPlanned(facts: Facts, { plan, strategy }: Ledger): string[] {
  const { name, planned, reason, dishes, expectedUnits } = facts;
  const asked = `The plan asked for ${bidsFor(name, plan.bids)}.`;
  if (reason) return [asked, reason];
  const spare = (planned?.quantity ?? 0) - expectedUnits;
  const margin =
    spare >= 0
      ? `which leaves ${spare.toFixed(1)} spare for a busy turn`
      : `${(-spare).toFixed(1)} more than that`;
  return compact([
    asked,
    `It is in ${dishes} of the ${counted(plan.menu.length, "planned dish", "planned dishes")}.`,
    dishes > 0 && `Their expected orders use ${expectedUnits} units, ${margin}.`,
    planned && `The ${strategy} strategy stored no reason of its own.`,
  ]);
}

function limitsOn(tables: Tables, name: string, turn: number): string[] {
  const { orders, learned } = limitsAt(tables, turn);
  return compact([
    orders.limits.bannedIngredients?.includes(name) && "A standing order bans it.",
    orders.limits.isBiddingPaused && "A standing order has paused all bidding.",
    learned.bannedIngredients?.includes(name) && "The server refuses it.",
    learned.minBid !== undefined && `The server wants bids of at least ${learned.minBid}.`,
  ]);
}

/** What any strategy had to go on. */
function turnBefore(tables: Tables, recipes: Recipes, name: string, turn: number): string | undefined {
  const turnId = tables.turn_books.distinct("turnId").findLast((id) => id < turn);
  const [ledger] = turnId === undefined ? [] : tables.turn_books.find({ turnId });
  const line = ledger && stockLines(tables, recipes, ledger).find((row) => row.name === name);
  if (!line || line.won === null) return undefined;
  const field = line.field ? `; filled bids were at ${span(line.field)}` : "";
  return `In turn ${turnId} we bid for ${bidsFor(name, ledger.bids ?? [])}, won ${line.won} and used ${line.held - line.left}${field}.`;
}

function whatWasBid({ name, planned, asked, won }: Facts, { plan, bids }: Ledger): string | undefined {
  if (!planned && asked === 0) return undefined;
  if (!bids) return "The server has accepted no bid of ours in this turn.";
  const [sent, result] = [bidsFor(name, bids), won === null ? "" : `, and won ${won}`];
  if (sent === bidsFor(name, plan.bids)) return `We bid as planned${result}.`;
  return `We bid for ${sent}${result}: the balance, a limit or a person's edit changed the basket.`;
}
