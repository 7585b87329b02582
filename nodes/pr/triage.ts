import { isEqual, pick, sumBy } from "es-toolkit";
import type { Terms } from "../../game/offers/terms.ts";
import { MAX_PRICE } from "../../game/rules.ts";
import { isPending, isTrusted } from "../../memory/deals.ts";
import type { GameMemory } from "../../memory/memory.ts";
import type { Dependencies } from "../dependencies.ts";
import { type Outgoing, outgoing } from "../messages.ts";
import { LIMITS } from "./limits.ts";
import type { Case, PrState, PrUpdate, Reply } from "./state.ts";
import { REFUSAL } from "./templates.ts";

/** A scarce unit can be worth a whole dish, so only a price far above the auction's is suspect. */
const [PLAUSIBLE_MARKUP, ALWAYS_PLAUSIBLE] = [20, MAX_PRICE / 4];
const MAX_QUANTITY = 500;

interface Ruling {
  readonly verdict: string;
  readonly sent?: Outgoing;
  readonly isRefused?: boolean;
}

/** Logs each case with its verdict. A real offer goes to Magazzini, and an alliance to the Patron. */
export function triage({ cases = [] }: PrState, deps: Dependencies): PrUpdate {
  const { mail } = deps.memory;
  const sent: Outgoing[] = [];
  const replies: Reply[] = [];
  for (const message of cases) {
    const { turn, counterpartId, counterpartName, text, isBroadcast } = message;
    const ruling = ruleOn(message, deps);
    mail.log([{ counterpartId, counterpartName, text, direction: "IN", verdict: ruling.verdict }]);
    if (ruling.sent) sent.push(ruling.sent);
    if (ruling.isRefused && !isBroadcast)
      replies.push({ turn, counterpartId, text: REFUSAL, verdict: "refuse" });
  }
  return { sent, replies };
}

function ruleOn(message: Case, deps: Dependencies): Ruling {
  const { liveState, mail } = deps.memory;
  const { turn, counterpartId: rivalId, reading } = message;
  if (turn !== liveState.turn || liveState.phase === "stopped") return { verdict: "late" };
  if (reading.kind === "offer") return ruleOnOffer(message, reading.terms, deps);
  if (reading.kind !== "alliance" && reading.kind !== "cartel") return { verdict: reading.kind };
  const isFirst = mail.count("alliance", message) + mail.count("cartel", message) === 0;
  const escalation = outgoing("strategic_escalation", { turn, rivalId, topic: reading.kind });
  return { verdict: reading.kind, sent: isFirst ? escalation : undefined };
}

function ruleOnOffer(message: Case, terms: Terms, { memory, flags }: Dependencies): Ruling {
  const { deals, mail, tables } = memory;
  const { turn, counterpartId, isBroadcast } = message;
  const standing = deals.rows.find(
    (deal) =>
      deal.counterpartId === counterpartId &&
      isPending(deal) &&
      isEqual(pick(deal, ["side", "ingredient", "quantity", "price"]), terms),
  );
  if (standing) {
    deals.update(standing, { status: "agreed" });
    return { verdict: "confirmed", sent: outgoing("check_market", {}) };
  }

  if (mail.count("offer", message) >= LIMITS.proposalsPerSender) return { verdict: "flood" };
  if (!isPlausible(memory, counterpartId, terms)) return { verdict: "implausible" };
  if (!isTrusted(tables, counterpartId, turn)) return { verdict: "distrusted" };
  if (!(terms.side === "SELL" ? flags.marketBuying : flags.marketSelling))
    return { verdict: "unwanted", isRefused: true };
  if (terms.side === "BUY" && isCommitted(memory, terms)) return { verdict: "committed", isRefused: true };

  const origin = isBroadcast ? "broadcast" : "message";
  const { position } = deals.add({ counterpartId, origin, ...terms, status: "proposed", dueAt: null });
  return { verdict: "offer", sent: outgoing("trade_proposal", { turn, deal: position }) };
}

function isPlausible({ tables, liveState }: GameMemory, rivalId: number, terms: Terms): boolean {
  const { side, ingredient, quantity, price } = terms;
  const [auction] = tables.intel_price_benchmarks.find({
    turnId: (liveState.turn ?? 0) - 1,
    kind: "ingredient",
    name: ingredient,
  });
  const ceiling = Math.max(ALWAYS_PLAUSIBLE, PLAUSIBLE_MARKUP * (auction?.high ?? 0));
  const canPay =
    side === "SELL" || price <= (liveState.rivals.find(({ id }) => id === rivalId)?.balance ?? 0);
  return canPay && quantity <= MAX_QUANTITY && price / quantity <= ceiling;
}

/** Whether the orders that the menu expects would go short without those units. */
function isCommitted({ ledger, catalog }: GameMemory, { ingredient, quantity }: Terms): boolean {
  if (!ledger?.finalPlan) return false;
  const needed = sumBy(
    ledger.finalPlan.menu,
    ({ name, expectedOrders }) => expectedOrders * (catalog.byName.get(name)?.ingredients[ingredient] ?? 0),
  );
  return (ledger.won?.[ingredient] ?? 0) + (ledger.marketUnits[ingredient] ?? 0) - quantity < needed;
}
