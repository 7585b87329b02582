import { send } from "../../memory/messages.ts";
import type { TurnSummary } from "../../memory/tables/operating.ts";
import { takings } from "../../memory/till.ts";
import type { House } from "../house.ts";
import { analyse } from "./analysis.ts";
import { notesByRule, nudgeByRule } from "./notes.ts";
import type { EvaluatorState } from "./state.ts";

export function writeSummary({ closing }: EvaluatorState, { memory, log }: House): Partial<EvaluatorState> {
  const { tables, catalog } = memory;
  const [books] = closing ? tables.turn_books.find({ turnId: closing.turn }) : [];
  if (!closing || !books) return {};
  const { turn, balance, reputation } = closing;
  const pass = memory.passOf(turn);
  const paid = takings(books, balance);
  const intolerancesLearned = tables.known_intolerances.count({ learnedAtTurn: turn });
  const { analysis, wasted } = analyse({ books, pass, catalog, takings: paid, intolerancesLearned });

  const dishesServed = pass.tickets.filter(({ outcome }) => outcome === "served").length;
  const revenue = paid + books.marketIncome;
  const cost = books.auctionCost + books.marketCost;
  const expected = (books.finalPlan ?? books.plan).expected;
  const figures = {
    turnId: turn,
    balance,
    reputation,
    dishesServed,
    dishesFailed: pass.tickets.length - dishesServed,
    ingredientsWasted: wasted,
    revenue,
    cost,
    margin: revenue - cost,
    expectedMargin: Math.round(expected.profit.mid),
    analysis,
    timestamp: Date.now(),
  };
  const summary: TurnSummary = {
    ...figures,
    notes: notesByRule(figures, expected),
    nudge: nudgeByRule(figures),
  };
  tables.turn_summary.put(summary);
  log.info(
    {
      turn,
      served: dishesServed,
      lost: summary.dishesFailed,
      revenue,
      cost,
      margin: summary.margin,
      balance,
    },
    "the turn is over",
  );
  return { summary, sent: [send("gather_intel", { turn })] };
}
