import type { Terms } from "../../../game/offers/terms.ts";
import { LISTING_FEE } from "../../../game/rules.ts";
import type { Refusal } from "./kitchen.ts";
import type { Entry, Game, Team } from "./state.ts";
import { addUnits, announce, dateOf, nextId, schedule, teamOf, tell, wireId } from "./table.ts";

const RIVALS_LOOK_AFTER_MS = 8000;

function cannotSell(team: Team, { ingredient, quantity }: Terms): Refusal {
  return (team.stock[ingredient] ?? 0) < quantity ? "Insufficient ingredients" : undefined;
}

function cannotPay(team: Team, amount: number): Refusal {
  return team.balance < amount ? "Insufficient funds" : undefined;
}

export function liveEntry({ state }: Game, id: number): Entry | undefined {
  return state.entries.findLast((entry) => entry.id === id && entry.status === "open");
}

/** Nothing is set aside: goods and money are checked again when the entry is taken. */
export function listEntry(game: Game, team: Team, terms: Terms): Refusal {
  if (!game.catalog.ingredients.includes(terms.ingredient)) return "ingredient not found";
  const refusal =
    terms.side === "SELL"
      ? (cannotSell(team, terms) ?? cannotPay(team, LISTING_FEE))
      : cannotPay(team, LISTING_FEE + terms.price);
  if (refusal) return refusal;
  const { state } = game;
  const id = nextId(state);
  team.balance -= LISTING_FEE;
  team.audit.fees += LISTING_FEE;
  state.entries.push({ ...terms, id, owner: team.id, at: state.now, status: "open" });
  announce(game, "message", {
    sender: "server",
    payload: `The restaurant: ${team.name} has created a new market entry.`,
  });
  if (team.rival === null) schedule(game, RIVALS_LOOK_AFTER_MS, { kind: "shopping", entryId: id });
  return undefined;
}

export function takeEntry(game: Game, team: Team, id: number): Refusal {
  const entry = liveEntry(game, id);
  if (!entry) return "Entry not found";
  if (entry.owner === team.id) return "Cannot execute your own entry";
  const owner = teamOf(game, entry.owner);
  const [seller, buyer] = entry.side === "SELL" ? [owner, team] : [team, owner];
  const refusal = cannotSell(seller, entry) ?? cannotPay(buyer, entry.price);
  if (refusal) return refusal;

  const goods = { [entry.ingredient]: entry.quantity };
  for (const stock of [seller.stock, seller.unclaimed]) addUnits(stock, goods, -1);
  for (const stock of [buyer.stock, buyer.unclaimed]) addUnits(stock, goods);
  seller.balance += entry.price;
  seller.audit.marketIn += entry.price;
  seller.audit.unitsSold += entry.quantity;
  buyer.balance -= entry.price;
  buyer.audit.marketOut += entry.price;
  buyer.audit.unitsBought += entry.quantity;
  entry.status = "closed";
  return undefined;
}

export function withdrawEntry(game: Game, team: Team, id: number): Refusal {
  const entry = liveEntry(game, id);
  if (entry?.owner !== team.id) return "Entry not found";
  entry.status = "cancelled";
  return undefined;
}

/** Delivers a direct message; also the way to send a seat one by hand. */
export function deliverMessage(game: Game, from: number, to: number, text: string): void {
  tell(game, to, "new_message", {
    messageId: wireId(game, nextId(game.state)),
    senderId: wireId(game, from),
    senderName: teamOf(game, from).name,
    text,
    datetime: dateOf(game, game.state.now).toISOString(),
  });
}
