import { union } from "es-toolkit";
import { z } from "zod";
import type { Catalog } from "../../game/catalog.ts";
import type { OrderReader } from "../../game/orders/reader.ts";
import type { Model } from "../../tools/model/model.ts";

export interface Puzzle {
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

const INSTRUCTIONS = `You are a restaurant's maître. Read the customer's order, in English or Italian.
Give "dish": the index in "dishes" of the one that fits best, or null if none does.
Give "intolerances": the index in "ingredients" of each one that the customer says they cannot or will not eat.`;

/** The model picks from the closest safe dishes. With no valid pick, the closest one stands. */
export async function askModelForDish(
  puzzle: Puzzle,
): Promise<{ dish: string | null; intolerances: string[] }> {
  const { model, catalog, reader, text, candidates, turn, signal, deadlineMs } = puzzle;
  const known = union(puzzle.intolerances, reader.read(text).intolerances);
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
    schema: z.object({
      dish: indexIn(dishes).nullable(),
      intolerances: z.array(indexIn(ingredients)).max(SHORT_LIST).default([]),
    }),
  });

  const intolerances = union(known, answer?.intolerances.flatMap((index) => ingredients[index] ?? []) ?? []);
  const safe = reader.rank(text, candidates, intolerances);
  const picked = dishes[answer?.dish ?? -1];
  return { dish: safe.find((name) => name === picked) ?? safe[0] ?? null, intolerances };
}
