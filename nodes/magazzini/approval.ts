import { interrupt } from "@langchain/langgraph";
import { z } from "zod";
import { Bid, basketCost } from "../../game/tools.ts";
import type { Dependencies } from "../dependencies.ts";
import type { BrigadeState } from "../state.ts";
import { basketDue } from "./bid.ts";
import type { MagazziniUpdate } from "./state.ts";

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
export function approveBids(state: BrigadeState, { memory, log }: Dependencies): MagazziniUpdate {
  const basket = basketDue(state, memory);
  if (!basket || basket.bids.length === 0) return {};
  const { bids } = basket;
  const facts = {
    turn: memory.liveState.turn,
    cost: basketCost(bids),
    balance: memory.liveState.balance,
    bids,
  };
  const ask = (question: string): z.infer<typeof Verdict> =>
    Verdict.safeParse(interrupt({ question: `${question} Answer ${ANSWERS}.`, ...facts })).data ??
    ask("That answer was not understood.");

  const verdict = ask("Place these bids?");
  if (verdict === "approve") return { isApproved: true };
  if (verdict !== "refuse" && verdict.bids.length > 0) return { bids: verdict.bids, isApproved: true };
  log.info("the bids were refused");
  // An earlier basket cannot be withdrawn. With none, an empty one keeps the question from coming again.
  const standing = memory.ledger?.bids ?? [];
  memory.updateLedger({ bids: standing });
  return { bids: standing };
}
