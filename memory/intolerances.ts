import { difference, intersection } from "es-toolkit";
import type { Recipe } from "../game/wire.ts";
import type { Ticket } from "./tables/operating.ts";
import type { Tables } from "./tables/tables.ts";

/** What the customer must not be given. A suspicion of low confidence is not enough to refuse a meal. */
export function rememberedIntolerances(tables: Tables, clientId: string): string[] {
  return tables.known_intolerances
    .find({ clientId })
    .filter(({ confidence }) => confidence !== "low")
    .map(({ ingredient }) => ingredient);
}

/** What is `doubtful` is kept only as a suspicion, so that it never costs the customer a later meal. */
export function rememberStated(
  tables: Tables,
  ticket: Ticket,
  stated: readonly string[],
  doubtful: readonly string[],
): void {
  const { clientId, clientName, turnId: learnedAtTurn } = ticket;
  if (clientId === null || stated.length === 0) return;
  const settled = intersection(doubtful, rememberedIntolerances(tables, clientId));
  tables.known_intolerances.putAll(
    difference(stated, settled).map((ingredient) => ({
      clientId,
      clientName,
      ingredient,
      learnedAtTurn,
      confidence: doubtful.includes(ingredient) ? "low" : "high",
      source: "info",
    })),
  );
}

/**
 * The right dish was turned down or not paid for. Each ingredient that the customer has not eaten and paid
 * for is a suspect: of low confidence at first, medium on a second failure, and high when it stands alone.
 */
export function rememberFailure(
  tables: Tables,
  ticket: Ticket,
  recipes: ReadonlyMap<string, Recipe>,
  named?: string,
): void {
  const { clientId, clientName, turnId: learnedAtTurn } = ticket;
  if (clientId === null) return;
  const ingredientsOf = ({ interpretedDish }: Ticket): string[] =>
    Object.keys(recipes.get(interpretedDish ?? "")?.ingredients ?? {});
  const eaten = new Set(
    tables.service_log
      .find({ clientId })
      .filter(({ paid }) => paid)
      .flatMap(ingredientsOf),
  );
  const suspects = named ? [named] : ingredientsOf(ticket).filter((ingredient) => !eaten.has(ingredient));
  const known = new Map(tables.known_intolerances.find({ clientId }).map((row) => [row.ingredient, row]));
  tables.known_intolerances.putAll(
    suspects
      .filter((ingredient) => known.get(ingredient)?.confidence !== "high")
      .map((ingredient) => {
        const confidence = suspects.length === 1 ? "high" : known.has(ingredient) ? "medium" : "low";
        return { clientId, clientName, ingredient, learnedAtTurn, confidence, source: "failure" };
      }),
  );
}
