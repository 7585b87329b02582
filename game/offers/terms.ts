import { uniq } from "es-toolkit";
import { z } from "zod";
import { Side } from "../tools.ts";
import { NEGATION, NUMBER_WORDS, PER_UNIT, PRICE, QUANTITY, SENDER_BUYS, SENDER_SELLS } from "./wording.ts";

export const Terms = z.object({
  side: Side.describe("What the rival does, as on its entry: SELL means that we would buy"),
  ingredient: z.string(),
  quantity: z.int().positive(),
  price: z.int().min(0).describe("The total"),
});
export type Terms = z.infer<typeof Terms>;

/** `text` is folded, with § for the ingredient. Terms that can be read in two ways are not read at all. */
export function readTerms(text: string, ingredient: string): Terms | undefined {
  const count = QUANTITY.exec(text);
  if (!count || NEGATION.test(text)) return undefined;
  const rest = text.replace(count[0], " ");
  const [amount, ...others] = uniq([...rest.matchAll(PRICE)].map((match) => amountOf(captured(match))));
  if (amount === undefined || others.length > 0) return undefined;

  const quantity = countOf(captured(count));
  const price = Math.round(PER_UNIT.test(rest) ? amount * quantity : amount);
  return Terms.safeParse({ side: sideOf(text), ingredient, quantity, price }).data;
}

/** The first cue decides: "we sell … if you pay" is a sale. */
function sideOf(text: string): Side | undefined {
  const sells = SENDER_SELLS.exec(text)?.index ?? Infinity;
  const buys = SENDER_BUYS.exec(text)?.index ?? Infinity;
  if (sells === buys) return undefined;
  return sells < buys ? "SELL" : "BUY";
}

function captured(match: RegExpMatchArray): string {
  return match.slice(1).find(Boolean) ?? "";
}

function countOf(word: string): number {
  return NUMBER_WORDS.findIndex((words) => words.split("|").includes(word)) + 1 || Number(word);
}

/** Either mark groups thousands or starts the decimals, going by the digits after it. */
function amountOf(digits: string): number {
  return Number(digits.replace(/[.,](?=\d{3}\b)/g, "").replace(",", "."));
}
