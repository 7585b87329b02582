import { figure } from "../../game/figures.ts";
import { totalUnits } from "../../game/stock.ts";
import { MISSED_CAUSES } from "../../memory/causes.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { sales, servedTickets } from "../../memory/payments.ts";
import type { TurnSummary } from "../../memory/tables/operating.ts";
import type { Dependencies } from "../dependencies.ts";
import { outgoing } from "../messages.ts";
import { analyse } from "./analysis.ts";
import { notesByRule, nudgeByRule } from "./notes.ts";
import { isOnRecord } from "./records.ts";
import type { Closing, EvaluatorState, EvaluatorUpdate } from "./state.ts";

export function writeSummary(
  { closings = [] }: EvaluatorState,
  { memory, log }: Dependencies,
): EvaluatorUpdate {
  const summaries = closings.map((closing) => summarise(closing, memory));
  const summary = summaries.at(-1);
  if (!summary) return {};
  memory.tables.turn_summary.putAll(summaries);
  noteMisses(summaries, memory);
  for (const each of summaries) noteUnexplained(each, memory);

  const played = summaries.filter(({ turnId }) => memory.tables.turn_books.count({ turnId }) > 0);
  for (const { turnId: turn, dishesServed: served, dishesFailed: lost, ...money } of played) {
    const { revenue, cost, unexplained, margin, balance } = money;
    log.info(
      { turn, served, lost, revenue, cost, ...(unexplained && { unexplained }), margin, balance },
      "the turn is over",
    );
  }
  const sent = played
    .filter(({ turnId }) => isOnRecord(memory, turnId))
    .map(({ turnId: turn }) => outgoing("gather_intel", { turn }));
  return { summary, notes: summary.notes, nudge: summary.nudge, sent };
}

function summarise({ turn: turnId, hasAllOrders, ...closing }: Closing, memory: GameMemory): TurnSummary {
  const { tables, catalog } = memory;
  const [ledger] = tables.turn_books.find({ turnId });
  const service = memory.serviceOf(turnId);
  const intolerancesLearned = tables.known_intolerances.count({ learnedAtTurn: turnId });
  const { analysis, wasted } = analyse({ ledger, service, catalog, intolerancesLearned });
  const dishesServed = servedTickets(service).length;
  const expected = ledger && !ledger.isLate ? ledger.plan.expected : undefined;
  const { cost: bill } = analysis.auction;
  // Books that were opened after the auction never saw its bill leave the balance.
  const lacksBill = bill === null && ledger?.isLate && totalUnits(ledger.won ?? {}) > 0;
  const figures = {
    ...closing,
    turnId,
    dishesServed,
    dishesFailed: hasAllOrders ? service.tickets.length - dishesServed : null,
    ingredientsWasted: wasted,
    revenue: sales(service) + (ledger?.marketIncome ?? 0),
    cost: bill === null ? null : bill + (ledger?.marketCost ?? 0),
    margin: lacksBill ? null : closing.margin,
    expectedMargin: expected ? Math.round(expected.profit.mid) : null,
    analysis,
    timestamp: memory.now(),
  };
  return { ...figures, notes: notesByRule(figures, expected, service.tickets), nudge: nudgeByRule(figures) };
}

/** One notice for each outage. A refusal has its own, from where it was met. */
function noteMisses(summaries: readonly TurnSummary[], { notify }: GameMemory): void {
  const absent = summaries.filter(({ missed }) => missed && missed !== "refused");
  const [first, last] = [absent[0], absent.at(-1)];
  if (!first?.missed || !last) return;
  const turns =
    first === last
      ? `Turn ${first.turnId} was`
      : `${absent.length} turns, from ${first.turnId} to ${last.turnId}, were`;
  notify({
    kind: "missed_turn",
    subject: String(first.turnId),
    text: `${turns} missed: ${MISSED_CAUSES[first.missed]}.`,
  });
}

/** Once for money that goes and once for money that comes, since a fee returns in every turn. */
function noteUnexplained({ turnId, unexplained, cost }: TurnSummary, { notify }: GameMemory): void {
  // An auction of which nothing is known may be all the cause there is.
  if (!unexplained || cost === null) return;
  const [subject, cause] =
    unexplained < 0 ? ["lower", "a fee, a fine or a smaller grant"] : ["higher", "a bonus or a larger grant"];
  notify({
    kind: "unexplained_money",
    subject,
    text: `After turn ${turnId} our balance is ${figure(Math.abs(unexplained))} ${subject} than the grant, the auction, the plates and the trades explain. It may be ${cause}: check the organisers' news. Each turn's sum is booked as unexplained.`,
  });
}
