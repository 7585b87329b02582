import { interrupt } from "@langchain/langgraph";
import { z } from "zod";
import { Bid, basketCost } from "../../game/tools.ts";
import type { BrigadeState, BrigadeUpdate } from "../../memory/state.ts";
import type { Dependencies } from "../dependencies.ts";
import { basketDue } from "./auction.ts";

const Verdict = z.union([
  z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(["approve", "refuse"])),
  z.object({ bids: z.array(Bid) }),
]);
const ANSWERS = '"approve", "refuse", or {"bids": [{"ingredient": "…", "bid": 1, "quantity": 1}]}';

/** Stops the run until a person has seen the basket. Without an answer, nothing is bid. */
export function approveBids(state: BrigadeState, { memory, log }: Dependencies): BrigadeUpdate {
  const basket = basketDue(state, memory);
  if (!basket || basket.bids.length === 0) return {};
  const { plan, bids } = basket;
  const facts = { turn: plan.turn, cost: basketCost(bids), balance: memory.liveState.balance, bids };
  const ask = (question: string): z.infer<typeof Verdict> =>
    Verdict.safeParse(interrupt({ question: `${question} Answer ${ANSWERS}.`, ...facts })).data ??
    ask("That answer was not understood.");

  const verdict = ask("Place these bids?");
  if (verdict === "approve") return {};
  if (verdict !== "refuse") return { plan: { ...plan, bids: verdict.bids } };
  log.info("the bids were refused");
  // An empty basket in the books keeps the question from coming again.
  memory.updateLedger({ bids: [] });
  return { bids: [] };
}
