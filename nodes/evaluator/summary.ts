import { takings } from "../../memory/payments.ts";
import type { TurnSummary } from "../../memory/tables/operating.ts";
import type { Dependencies } from "../dependencies.ts";
import { outgoing } from "../messages.ts";
import { analyse } from "./analysis.ts";
import { notesByRule, nudgeByRule } from "./notes.ts";
import type { EvaluatorState, EvaluatorUpdate } from "./state.ts";

export function writeSummary({ closing }: EvaluatorState, { memory, log }: Dependencies): EvaluatorUpdate {
  const { tables, catalog } = memory;
  const [ledger] = closing ? tables.turn_books.find({ turnId: closing.turn }) : [];
  if (!closing || !ledger) return {};
  const { turn, balance, reputation } = closing;
  const service = memory.serviceOf(turn);
  const paid = takings(ledger, balance);
  const intolerancesLearned = tables.known_intolerances.count({ learnedAtTurn: turn });
  const { analysis, wasted } = analyse({ ledger, service, catalog, takings: paid, intolerancesLearned });

  const dishesServed = service.tickets.filter(({ outcome }) => outcome === "served").length;
  const revenue = paid + ledger.marketIncome;
  const cost = ledger.auctionCost + ledger.marketCost;
  const expected = ledger.plan.expected;
  const figures = {
    turnId: turn,
    balance,
    reputation,
    dishesServed,
    dishesFailed: service.tickets.length - dishesServed,
    ingredientsWasted: wasted,
    revenue,
    cost,
    margin: revenue - cost,
    expectedMargin: Math.round(expected.profit.mid),
    analysis,
    timestamp: memory.now(),
    unexplained: null,
    missed: null,
  };
  const summary: TurnSummary = {
    ...figures,
    notes: notesByRule(figures, expected, service.tickets),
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
  return { summary, notes: summary.notes, nudge: summary.nudge, sent: [outgoing("gather_intel", { turn })] };
}
