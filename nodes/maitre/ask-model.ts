import { union } from "es-toolkit";
import { z } from "zod";
import type { Catalog } from "../../game/catalog.ts";
import type { OrderReader } from "../../game/orders/reader.ts";
import { isFiller, wordsOf } from "../../game/orders/words.ts";
import type { Model } from "../../tools/model/model.ts";
import { plainText } from "../../tools/model/prompt.ts";

export interface UnreadOrder {
  readonly model: Model | undefined;
  readonly catalog: Catalog;
  readonly reader: OrderReader;
  readonly text: string;
  readonly candidates: readonly string[];
  readonly intolerances: readonly string[];
  readonly turn: number;
  readonly signal: AbortSignal;
  readonly deadlineMs?: number;
}

const SHORT_LIST = 8;
const MAX_WARNING = 80;

export const INSTRUCTIONS = `You are a restaurant's maître. Read the customer's order, in English or Italian.
Give "dish": the index in "dishes" of the one that fits best, or null if none does.
Give "warning": the customer's own words about what they cannot or will not eat, or "" if there are none.
Give "intolerances": the index in "ingredients" of each one that those words rule out.`;

/** The model picks from the closest safe dishes. With no valid pick, the closest one stands. */
export async function askModelForDish(
  order: UnreadOrder,
): Promise<{ dish: string | null; intolerances: string[] }> {
  const { model, catalog, reader, text, candidates, turn, signal, deadlineMs } = order;
  const known = union(order.intolerances, reader.read(text).intolerances);
  const dishes = reader.rank(text, candidates, known).slice(0, SHORT_LIST);
  if (!model || dishes.length === 0) return { dish: dishes[0] ?? null, intolerances: known };

  const { ingredients } = catalog;
  // Indexes, since these models alter the hyphens and spaces in a name that they copy.
  const indexIn = (list: readonly string[]): z.ZodInt =>
    z
      .int()
      .min(0)
      .max(list.length - 1);
  const answer = await model.ask({
    role: "maitre",
    turn,
    signal,
    deadlineMs,
    instructions: INSTRUCTIONS,
    data: {
      order: text,
      dishes: dishes.map((name, index) => ({
        index,
        name,
        ingredients: Object.keys(catalog.byName.get(name)?.ingredients ?? {}),
      })),
      ingredients: { ...ingredients },
    },
    schema: z
      .object({
        dish: indexIn(dishes).nullable(),
        warning: plainText(MAX_WARNING).nullish(),
        intolerances: z.array(indexIn(ingredients)).max(SHORT_LIST).default([]),
      })
      // Asked for in full, though an answer that leaves a part out is still of use.
      .meta({ required: ["dish", "warning", "intolerances"] }),
  });

  const found = answer && isQuoted(answer.warning, text) ? answer.intolerances : [];
  const intolerances = union(
    known,
    found.flatMap((index) => ingredients[index] ?? []),
  );
  const safe = reader.rank(text, candidates, intolerances);
  const picked = dishes[answer?.dish ?? -1];
  return { dish: safe.find((name) => name === picked) ?? safe[0] ?? null, intolerances };
}

/** An intolerance that a model makes up would cost the sale, so its warning must share a word with the order. */
function isQuoted(warning: string | null | undefined, order: string): boolean {
  if (typeof warning !== "string") return true;
  const said = wordsOf(order).filter((word) => word.length > 2 && !isFiller(word));
  // A server that enforces the schema cannot quote another alphabet.
  return wordsOf(warning).some((word) => said.includes(word)) || /[^\P{L}\p{Script=Latin}]/u.test(order);
}
