import { groupBy, orderBy, pick, sumBy } from "es-toolkit";
import type { Notice } from "../../memory/tables/activity.ts";
import type { StoredGame } from "../memory/archive.ts";
import { type Overview, overviewOf } from "../memory/overview.ts";
import { type LimitsInWords, limitsInWords } from "./limits.ts";
import { type Loss, lossesOf, totalLosses } from "./losses.ts";
import { readTurn, takingsOf } from "./stored-turn.ts";

const BEST_DISHES = 10;
const LAST_NOTICES = 20;
const LAST_TURNS = 200;

export interface GameReport extends Overview {
  /** The last 200 that are settled. The totals are over them all. */
  readonly turns: readonly TurnLine[];
  readonly losses: readonly Loss[];
  /** By revenue. */
  readonly bestDishes: readonly {
    readonly dish: string;
    readonly served: number;
    readonly revenue: number;
  }[];
  readonly limits: LimitsInWords;
  readonly notices: readonly Pick<Notice, "turnId" | "kind" | "text">[];
}

interface TurnLine {
  readonly turn: number;
  /** The profit that the plan expected before the auction. */
  readonly expected: number | null;
  readonly profit: number | null;
  readonly served: number;
  readonly lost: number | null;
  readonly mainLoss: Loss | null;
}

export function explainGame(game: StoredGame): GameReport {
  const { tables } = game;
  // One turn at a time, since a long game's plans would fill the memory.
  const turns = tables.turn_summary.distinct("turnId").map((turnId) => {
    const turn = readTurn(tables, turnId);
    const { plan, summary, tickets } = turn;
    const losses = lossesOf(tables, turn);
    const sales = tickets.filter(({ outcome }) => outcome === "served");
    const line: TurnLine = {
      turn: turnId,
      expected: plan ? Math.round(plan.expected.profit.mid) : null,
      profit: summary?.margin ?? null,
      served: sales.length,
      lost: summary?.dishesFailed ?? null,
      mainLoss: losses[0] ?? null,
    };
    return { line, losses, sales };
  });
  const byDish = groupBy(
    turns.flatMap(({ sales }) => sales),
    ({ interpretedDish }) => interpretedDish ?? "",
  );
  const dishes = Object.entries(byDish).map(([dish, sales]) => {
    return { dish, served: sales.length, revenue: sumBy(sales, takingsOf) };
  });
  return {
    ...overviewOf(game),
    turns: turns.slice(-LAST_TURNS).map(({ line }) => line),
    losses: totalLosses(turns.flatMap(({ losses }) => losses)),
    bestDishes: orderBy(dishes, ["revenue"], ["desc"]).slice(0, BEST_DISHES),
    limits: limitsInWords(tables),
    notices: tables.notices
      .find({}, { orderBy: "timestamp" })
      .slice(-LAST_NOTICES)
      .map((notice) => pick(notice, ["turnId", "kind", "text"])),
  };
}
