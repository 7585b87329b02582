import { UserError } from "../../game/errors.ts";
import type { StoredGame } from "../memory/archive.ts";
import { type CustomerExplanation, explainCustomer } from "./customer.ts";
import { explainGame, type GameReport } from "./game.ts";
import { explainIngredient, type IngredientExplanation } from "./ingredient.ts";
import { checkTurn } from "./lookup.ts";
import { explainTurn, type TurnExplanation } from "./turn.ts";

export interface Question {
  readonly turn?: number;
  /** With no turn, their orders in the whole game. */
  readonly customer?: string;
  /** With no turn, in the last one that was planned. */
  readonly ingredient?: string;
}

export type Explanation =
  | ({ readonly about: "game" } & GameReport)
  | ({ readonly about: "turn"; readonly gameId: number } & TurnExplanation)
  | {
      readonly about: "names";
      readonly gameId: number;
      readonly customer?: CustomerExplanation;
      readonly ingredient?: IngredientExplanation;
    };

/** Answers from what is stored, for the command and the MCP server. The page shows the same parts. */
export function explain(game: StoredGame, { turn, customer, ingredient }: Question): Explanation {
  const { gameId, tables } = game;
  if (turn !== undefined) checkTurn(game, turn);
  if (customer === undefined && ingredient === undefined) {
    return turn === undefined
      ? { about: "game", ...explainGame(game) }
      : { about: "turn", gameId, ...explainTurn(game, turn) };
  }
  return {
    about: "names",
    gameId,
    ...(customer !== undefined && { customer: explainCustomer(tables, customer, turn) }),
    ...(ingredient !== undefined && {
      ingredient: explainIngredient(tables, ingredient, turn ?? lastPlannedTurn(game)),
    }),
  };
}

function lastPlannedTurn({ gameId, tables }: StoredGame): number {
  const turn = tables.turn_books.distinct("turnId").at(-1);
  if (turn === undefined) throw new UserError(`No turn of game ${gameId} has been planned yet.`);
  return turn;
}
