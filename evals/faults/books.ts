import { difference, sumBy } from "es-toolkit";
import { TURN_GRANT } from "../../game/rules.ts";
import { listGames } from "../../memory/games.ts";
import { bookedProfit } from "../../memory/payments.ts";
import type { Ticket, TurnSummary } from "../../memory/tables/operating.ts";
import type { Tables } from "../../memory/tables/tables.ts";
import { type Audit, type LostOrder, profitOf } from "../arena/rules/audit.ts";
import type { VirtualGame } from "../virtual/game.ts";
import type { Witness } from "./witness.ts";

/** Holds the player's books to the arena's. A figure may be unknown only where the player missed some of the game. */
export function bookFaults(game: VirtualGame, witness: Witness): string[] {
  const { tables } = game.deps.memory;
  const { audits } = game;
  const [first] = tables.turn_books.find({}, { orderBy: "turnId", limit: 1 });
  const ofTurns = audits.flatMap((audit, index) => {
    const [summary] = tables.turn_summary.find({ turnId: audit.turn });
    // Turns before the first start are booked only where the balance proves them.
    if (!summary) return audit.turn < (first?.turnId ?? Infinity) ? [] : `turn ${audit.turn} has no summary`;
    // With no balance known from before it, a turn counts from the player's first look at it.
    const [ledger] = tables.turn_books.find({ turnId: audit.turn });
    const [before] = tables.turn_summary.find({ turnId: audits[index - 1]?.turn ?? -1 });
    const unseen =
      ledger && (before?.balance ?? null) === null
        ? ledger.openingBalance - TURN_GRANT - audit.openingBalance
        : 0;
    const wasAway = witness.wasAway(audit.turn);
    const tickets = tables.service_log.find({ turnId: audit.turn });
    return [
      ...figureFaults(summary, { ...audit, adjustments: audit.adjustments - unseen }, wasAway),
      ...missFaults(tables, summary, audit, wasAway),
      ...audit.lostOrders.flatMap((lost) => {
        const ticket = tickets.find(({ mealId }) => mealId === String(lost.orderId));
        return ticket ? causeFaults(ticket, lost, wasAway) : [];
      }),
      ...openingFaults(tables, audit.turn, witness),
    ].map((fault) => `turn ${audit.turn}: ${fault}`);
  });
  const turns = audits.map(({ turn }) => turn);
  const invented = difference(tables.turn_summary.distinct("turnId"), turns);
  return [
    ...ofTurns,
    ...invented.map((turn) => `turn ${turn} has a summary, but was never played`),
    ...totalFaults(game),
    ...gameFaults(game, witness),
  ];
}

function figureFaults(summary: TurnSummary, audit: Audit, wasAway: boolean): string[] {
  const isMoneyApart = summary.margin !== null && summary.cost !== null;
  const pairs = {
    revenue: [summary.revenue, audit.revenue + audit.marketIn],
    cost: [summary.cost, audit.auctionSpend + audit.marketOut + audit.fees],
    margin: [summary.margin, profitOf(audit) + audit.adjustments],
    unexplained: [isMoneyApart ? summary.unexplained : null, audit.adjustments],
    balance: [summary.balance, audit.closingBalance],
    served: [summary.dishesServed, audit.served],
    lost: [summary.dishesFailed, audit.lost],
    "units won": [summary.analysis.auction.unitsWon, audit.unitsWon],
    unpaid: [summary.analysis.unpaid, 0],
  };
  return Object.entries(pairs).flatMap(([figure, [ours, arenas]]) =>
    ours === arenas || (ours === null && wasAway)
      ? []
      : `our books give ${figure} as ${ours}, and the arena's as ${arenas}`,
  );
}

function missFaults(
  { turn_books }: Tables,
  { turnId, missed, expectedMargin }: TurnSummary,
  audit: Audit,
  wasAway: boolean,
): string[] {
  const [ledger] = turn_books.find({ turnId });
  const planned = ledger && Math.round(ledger.plan.expected.profit.mid);
  return [
    missed && audit.served > 0 && `it counts as missed (${missed}), but ${audit.served} were served`,
    missed && missed !== "refused" && !wasAway && `it counts as missed (${missed}), but the player was there`,
    !missed && !ledger && "it had no plan, but does not count as missed",
    audit.unitsWon > 0 &&
      expectedMargin !== planned &&
      `it is judged against ${expectedMargin}, and the plan was ${planned}`,
  ].filter((fault) => typeof fault === "string");
}

/** A customer who came while the player was away is lost to that, whatever else would have gone wrong. */
function causeFaults({ ticketId, cause, missing }: Ticket, truth: LostOrder, wasAway: boolean): string[] {
  const isRight =
    cause === "away"
      ? wasAway
      : cause === "no_stock"
        ? truth.cause === cause && missing?.every((name) => truth.missing.includes(name))
        : cause !== null && truth.cause === (cause === "unsafe" ? cause : "unserved");
  return isRight
    ? []
    : [
        `ticket ${ticketId} is lost to ${cause} [${missing ?? ""}], and in the arena to ${truth.cause} [${truth.missing}]`,
      ];
}

/** A rival's profit is reckoned from its opening balance, so that must be from before it paid for the auction. */
function openingFaults({ intel_restaurant_snapshots }: Tables, turnId: number, witness: Witness): string[] {
  const isWrong = intel_restaurant_snapshots
    .find({ turnId, stage: "opening" })
    .some(({ restaurantId, balance }) => witness.isAfterAuction(turnId, restaurantId, balance));
  return isWrong ? ["the opening balances are from after the auction"] : [];
}

/** However an outage has run turns together, no money is lost or counted twice. */
function totalFaults({ deps, audits }: VirtualGame): string[] {
  const { turn_books, turn_summary } = deps.memory.tables;
  const [first] = turn_books.find({}, { orderBy: "turnId", limit: 1 });
  const played = audits.filter(({ turn }) => turn >= (first?.turnId ?? Infinity));
  const last = played.at(-1);
  if (!first || !last) return [];
  const ours = sumBy(turn_summary.find(), bookedProfit);
  const arenas = last.closingBalance - first.openingBalance - TURN_GRANT * (played.length - 1);
  return ours === arenas ? [] : [`our books give the game's profit as ${ours}, and the arena's as ${arenas}`];
}

function gameFaults({ db }: VirtualGame, witness: Witness): string[] {
  const games = listGames(db).length;
  return games > witness.games()
    ? [`one game was split: the books have ${games}, and the arena had ${witness.games()}`]
    : [];
}
