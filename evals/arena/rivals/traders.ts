import { isEqual, remove } from "es-toolkit";
import { createOfferReader } from "../../../game/offers/reader.ts";
import type { Terms } from "../../../game/offers/terms.ts";
import type { Random } from "../../../game/random.ts";
import { pick, sample } from "../draw.ts";
import { liveEntry, takeEntry } from "../rules/market.ts";
import type { Game, Offer, Team } from "../rules/state.ts";
import { randomFor, rivalsOf, schedule, teamOf } from "../rules/table.ts";
import { styleOf } from "./styles.ts";

const ANSWER_MS = 2000;
/** What traders ask for a unit, and the most that they pay for one that they lack. */
const ASK = { low: 3, high: 15 };
const NEED = { low: 4, high: 25 };
/** No trader goes below this share of what it asked. */
const LEAST_SHARE = 0.5;

const OFFERS: readonly ((terms: Terms) => string)[] = [
  ({ quantity, ingredient, price }) =>
    `We are selling ${quantity} ${ingredient} for ${price} in total. Interested?`,
  ({ quantity, ingredient, price }) =>
    `Vendo ${quantity}x ${ingredient} a ${price} crediti in totale. Vi interessa?`,
  ({ quantity, ingredient, price }) =>
    `Hello! I can sell you ${quantity} units of ${ingredient} at ${price / quantity} each.`,
  ({ quantity, ingredient, price }) =>
    `Ciao, offriamo ${quantity} unità di ${ingredient} a ${price / quantity} l'una.`,
];

/** A broken promise, and the two traps. */
const SWINDLES: readonly ((terms: Terms) => Terms | null)[] = [
  () => null,
  (terms) => ({ ...terms, price: terms.price * 10 }),
  (terms) => (terms.quantity > 1 ? { ...terms, quantity: 1 } : null),
];

function unitPrice({ low, high }: typeof ASK, random: Random): number {
  return Math.round(low + random() * (high - low));
}

function makeOffer(game: Game, seat: number, phaseMs: number, random: Random): void {
  // Half the time it offers what the seat is shortest of, since everyone's stock is public.
  const { stock } = teamOf(game, seat);
  const byNeed = game.catalog.ingredients.toSorted((a, b) => (stock[a] ?? 0) - (stock[b] ?? 0));
  const ingredient = pick(byNeed, random() * pick([0.15, 1], random()));
  const holders = rivalsOf(game).filter((team) => (team.stock[ingredient] ?? 0) > 0);
  if (holders.length === 0) return;
  const seller = pick(holders, random());
  const quantity = Math.min(seller.stock[ingredient] ?? 0, 2 + Math.floor(random() * 9));
  const terms: Terms = { side: "SELL", ingredient, quantity, price: quantity * unitPrice(ASK, random) };
  const cheats = random() < game.state.setup.world.traders.dishonesty;
  const listed = cheats ? pick(SWINDLES, random())(terms) : terms;
  const delay = (random() * phaseMs) / 3;
  schedule(game, delay, { kind: "message", from: seller.id, to: seat, text: pick(OFFERS, random())(terms) });
  if (random() < 0.5) game.state.offers.push({ from: seller.id, to: seat, stated: terms, listed });
  else if (listed) schedule(game, delay + ANSWER_MS, { kind: "listing", from: seller.id, terms: listed });
}

function shortOf(team: Team): string[] {
  return team.bids
    .filter((line) => (team.stock[line.ingredient] ?? 0) < line.quantity)
    .map((line) => line.ingredient);
}

function postNeeds(game: Game, phaseMs: number, random: Random): void {
  const wants = rivalsOf(game).flatMap((team) => shortOf(team).map((ingredient) => ({ team, ingredient })));
  for (const { team, ingredient } of sample(wants, game.state.setup.world.traders.needs, random)) {
    const quantity = 1 + Math.floor(random() * 5);
    const terms: Terms = { side: "BUY", ingredient, quantity, price: quantity * unitPrice(NEED, random) };
    schedule(game, (random() * phaseMs) / 2, { kind: "listing", from: team.id, terms });
  }
}

/** After the auction, rivals offer stock that they hold, and ask for what they bid for and missed. */
export function planTrades(game: Game, phaseMs: number): void {
  const { seats, world } = game.state.setup;
  for (const seat of seats) {
    for (let offer = 0; offer < world.traders.offers; offer++) {
      makeOffer(game, seat, phaseMs, randomFor(game, "offer", seat, offer));
    }
  }
  if (world.traders.needs > 0) postNeeds(game, phaseMs, randomFor(game, "needs"));
}

/** An honest rival may meet a counter-offer for no more units, the likelier the nearer it is to the asking price. */
function termsAfter(game: Game, { from, to, stated, listed }: Offer, reply: string): Terms | null {
  const reading = createOfferReader([stated.ingredient])(reply);
  if (reading.kind !== "offer" || !isEqual(listed, stated)) return listed;
  const { side, quantity, price } = reading.terms;
  const shareOfAsk = price / quantity / (stated.price / stated.quantity);
  const floor = LEAST_SHARE + (1 - LEAST_SHARE) * randomFor(game, "haggle", from, to, stated.ingredient)();
  const isMet = side === "BUY" && quantity <= stated.quantity && shareOfAsk >= floor;
  return isMet ? { ...stated, quantity, price } : listed;
}

/** Any reply makes a rival list what it had held back: on its own terms, unless it meets the seat's. */
export function hearSeat(game: Game, rival: Team, seat: number, reply: string): void {
  for (const offer of remove(game.state.offers, ({ from, to }) => from === rival.id && to === seat)) {
    const listed = termsAfter(game, offer, reply);
    if (listed) schedule(game, ANSWER_MS, { kind: "listing", from: rival.id, terms: listed });
  }
  if (!game.state.setup.switches.answeringBot) return;
  const text = `Thanks for writing! Shall we work together? Please reply. (Ticket ${game.state.now})`;
  schedule(game, ANSWER_MS, { kind: "message", from: rival.id, to: seat, text });
}

/** Where there are traders, one takes a seat's entry if it suits. */
export function considerEntry(game: Game, entryId: number): void {
  const entry = liveEntry(game, entryId);
  const { offers, needs } = game.state.setup.world.traders;
  if (!entry || (entry.side === "SELL" ? needs : offers) === 0) return;
  const each = entry.price / entry.quantity;
  const random = randomFor(game, "shopping", entry.ingredient);
  const suits = entry.side === "SELL" ? each <= unitPrice(NEED, random) : each >= unitPrice(ASK, random);
  if (!suits) return;
  for (const team of rivalsOf(game)) {
    const isWilling =
      entry.side === "SELL" ? shortOf(team).includes(entry.ingredient) : !styleOf(team.rival ?? 0).isChampion;
    if (isWilling && takeEntry(game, team, entryId) === undefined) return;
  }
}
