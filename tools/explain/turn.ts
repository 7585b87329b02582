import { groupBy, pick, sumBy } from "es-toolkit";
import { totalUnits } from "../../game/stock.ts";
import { basketCost, basketUnits } from "../../game/tools.ts";
import { MISSED_CAUSES } from "../../memory/causes.ts";
import type { Notice, ToolCallRow } from "../../memory/tables/activity.ts";
import type { Ledger, Ticket } from "../../memory/tables/operating.ts";
import type { Plan } from "../../strategy/plan.ts";
import type { StoredGame } from "../memory/archive.ts";
import { type LimitsInWords, limitsInWords } from "./limits.ts";
import { type Loss, lossesOf, worthOf } from "./losses.ts";
import { isUnserved, readTurn, type StoredTurn, takingsOf, whyUnserved } from "./stored-turn.ts";

/** The lists are for reading. The tables hold the rest. */
const MAX_LISTED = 30;

export interface TurnExplanation {
  readonly turn: number;
  readonly isSettled: boolean;
  /** As it was made before the auction. Null if the player made none. */
  readonly plan: PlanOutline | null;
  readonly limits: LimitsInWords;
  /** A figure is null until it is known. */
  readonly result: TurnResult;
  readonly losses: readonly Loss[];
  /** The first 30, like the two lists below. */
  readonly lostCustomers: readonly LostCustomer[];
  readonly failedCalls: readonly FailedCall[];
  readonly notices: readonly Pick<Notice, "kind" | "text">[];
}

interface PlanOutline extends Pick<Plan, "expected" | "explanation"> {
  readonly strategy: string;
  readonly dishes: number;
  readonly prices: { readonly low: number; readonly high: number } | null;
  readonly units: number;
  readonly cost: number;
}

export interface TurnResult {
  /** Why its auction or its whole service went by without us, if one did. */
  readonly missed: string | null;
  /** In the basket that the server accepted. */
  readonly unitsAsked: number | null;
  readonly unitsWon: number | null;
  readonly auctionCost: number | null;
  readonly dishes: number | null;
  readonly orders: number | null;
  readonly served: number;
  /** Until the turn is settled, it goes by the plates served. */
  readonly profit: number | null;
  /** The part of the profit that has no known cause, such as a fee. */
  readonly unexplained: number | null;
  readonly balance: number | null;
  readonly rank: number | null;
}

interface LostCustomer extends Pick<Ticket, "ticketId" | "clientName" | "interpretedDish"> {
  readonly cause: string;
  readonly cost: number | null;
}

interface FailedCall extends Pick<ToolCallRow, "tool" | "status" | "reason"> {
  readonly count: number;
}

/** The plan, what happened, and what each loss cost. */
export function explainTurn(game: StoredGame, turnId: number): TurnExplanation {
  const { tables } = game;
  const turn = readTurn(tables, turnId);
  const { ledger, summary, tickets } = turn;
  const failed = tables.tool_calls
    .find({ turnId })
    .filter(({ status, isProbe }) => status !== "done" && !isProbe);
  return {
    turn: turnId,
    isSettled: summary !== undefined,
    plan: ledger && turn.plan ? outlineOf(ledger) : null,
    limits: limitsInWords(tables, turnId),
    result: resultOf(game, turn),
    losses: lossesOf(tables, turn),
    lostCustomers: tickets
      .filter(isUnserved)
      .slice(0, MAX_LISTED)
      .map((ticket) => ({
        ...pick(ticket, ["ticketId", "clientName", "interpretedDish"]),
        cause: whyUnserved(ticket),
        cost: worthOf(ticket, ledger),
      })),
    failedCalls: Object.values(groupBy(failed, ({ tool, status, reason }) => `${tool} ${status} ${reason}`))
      .slice(0, MAX_LISTED)
      .flatMap(([first, ...repeats]) =>
        first ? { ...pick(first, ["tool", "status", "reason"]), count: 1 + repeats.length } : [],
      ),
    notices: tables.notices
      .find({ turnId }, { orderBy: "timestamp", limit: MAX_LISTED })
      .map((notice) => pick(notice, ["kind", "text"])),
  };
}

function outlineOf({ strategy, plan: { menu, bids, expected, explanation } }: Ledger): PlanOutline {
  const prices = menu.map(({ price }) => price);
  return {
    strategy,
    dishes: menu.length,
    prices: menu.length > 0 ? { low: Math.min(...prices), high: Math.max(...prices) } : null,
    units: totalUnits(basketUnits(bids)),
    cost: basketCost(bids),
    expected,
    explanation,
  };
}

export function resultOf({ tables, restaurantId }: StoredGame, turn: StoredTurn): TurnResult {
  const { turnId, ledger, summary, tickets } = turn;
  const profitSoFar = ledger?.won
    ? sumBy(tickets, takingsOf) + ledger.marketIncome - ledger.auctionCost - ledger.marketCost
    : null;
  const auction =
    summary?.analysis.auction ??
    (ledger?.won && { unitsWon: totalUnits(ledger.won), cost: ledger.auctionCost });
  return {
    missed: summary?.missed ? MISSED_CAUSES[summary.missed] : null,
    unitsAsked: ledger?.bids ? totalUnits(basketUnits(ledger.bids)) : null,
    unitsWon: auction?.unitsWon ?? null,
    auctionCost: auction?.cost ?? null,
    dishes: ledger?.finalPlan?.menu.length ?? null,
    orders: summary?.dishesFailed === null ? null : tickets.length,
    served: tickets.filter(({ outcome }) => outcome === "served").length,
    profit: summary ? summary.margin : profitSoFar,
    unexplained: summary?.unexplained ?? null,
    balance: summary?.balance ?? null,
    rank: tables.intel_rankings.find({ turnId, restaurantId })[0]?.rank ?? null,
  };
}
