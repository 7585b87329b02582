import type { Terms } from "../../game/offers/terms.ts";
import type { Reply } from "./state.ts";

// All that we ever send. The blanks take numbers and the catalog's names, so no rival's or model's text goes out.

export const REFUSAL = "No, thank you. We will pass on this one.";

export const STRATEGIC: Record<"decline" | "trade_only", string> = {
  decline: "No, thank you. We set our own prices and bids.",
  trade_only:
    "We set our own prices and bids, and we welcome fair trades. Name an ingredient, a quantity and a total.",
};

const OPENING: Partial<Record<Reply["verdict"], string>> = {
  accept: "Agreed",
  counter: "Our counter-offer",
  outreach: "Hello",
};

/** The terms are the rival's side of the deal; we state ours, in words that our own rules read. */
export function termsLetter(verdict: Reply["verdict"], { side, ingredient, quantity, price }: Terms): string {
  const terms = `${quantity} ${ingredient} for ${price} in total`;
  if (side === "SELL")
    return `${OPENING[verdict]}: we buy ${terms}. List it, and we will take it while it is of use.`;
  const next =
    verdict === "accept" ? "We are listing it now." : "Confirm these terms, or post a matching entry.";
  return `${OPENING[verdict]}: we sell ${terms}. ${next}`;
}
