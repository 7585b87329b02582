import { existsSync } from "node:fs";
import { UserError } from "../../../game/errors.ts";
import type { Recipe } from "../../../game/wire.ts";
import type { Warn } from "../recording.ts";
import { isOwnRecording } from "../recording-files.ts";
import { search } from "./search.ts";
import type { Find } from "./shapes.ts";
import { intoTurns, type SavedTurn } from "./turns.ts";

export type { SavedTurn };

/** Replies of a server, as someone saved them. */
export interface SavedGame {
  readonly recipes: readonly Recipe[];
  /** Oldest first, over every game that was saved. */
  readonly turns: readonly SavedTurn[];
  /** Files that bear on no decision. The market's list is one: it shows entries only as they ended. */
  readonly unused: readonly string[];
}

const ACCEPTED =
  "Accepted are Opuscoli's own recordings, and the server's events or its replies to /restaurants, /meals and " +
  "/bid_history, as the server gave them, anywhere in a JSON file, a log or a folder of those.";

export function isSavedGame(path: string): boolean {
  return existsSync(path) && !isOwnRecording(path);
}

/** Recognises the server's replies by their shape, wherever they lie in a file or under a folder. */
export function readSavedGame(path: string, warn: Warn, recipesFile?: string): SavedGame {
  const { finds, isTimed, unused } = search(path, warn);
  const turns = intoTurns(finds, isTimed);
  const recipes = recipesAmong(recipesFile === undefined ? finds : search(recipesFile, warn).finds);
  if (turns.length === 0) throw new UserError(`${path} holds no turn of the game. ${ACCEPTED}`);
  if (recipes.length > 0) return { recipes, turns, unused };
  throw new UserError(
    `${recipesFile ?? path} holds no recipes. Give a file with the server's reply to GET /recipes, with --recipes FILE.`,
  );
}

function recipesAmong(finds: readonly Find[]): Recipe[] {
  return [
    ...new Map(finds.flatMap(({ kind, value }) => (kind === "recipe" ? [[value.name, value]] : []))).values(),
  ];
}
