import { groupBy } from "es-toolkit";
import { UserError } from "../../game/errors.ts";
import { readRecording, type Warn } from "../replay/recording.ts";
import { rememberPast, seatOf } from "../replay/saved/past.ts";
import { isSavedGame, readSavedGame, type SavedGame } from "../replay/saved/read.ts";
import { gamesInRecording } from "./from-recording.ts";
import { type PastGame, pastGameFrom } from "./past-game.ts";

/** For saved replies only. */
export interface PastOptions {
  /** A file with the recipes, if they were not saved with the rest. */
  readonly recipes?: string;
  /** By default the restaurant whose meals were saved, or else a newcomer. */
  readonly seat?: number;
}

function gamesInSaved(all: SavedGame, seat?: number): PastGame[] {
  const { recipes, turns } = all;
  const restaurantId = seat ?? seatOf(all);
  return Object.values(groupBy(turns, ({ game }) => game)).map((saved) =>
    pastGameFrom({ restaurantId, seed: restaurantId }, [], (memory) => {
      memory.setRecipes(recipes);
      rememberPast(memory, saved);
    }),
  );
}

/** The games in a recording or in saved replies, with each turn that shows more than one restaurant. */
export function readPastGames(path: string, warn: Warn, { recipes, seat }: PastOptions = {}): PastGame[] {
  const games = isSavedGame(path)
    ? gamesInSaved(readSavedGame(path, warn, recipes), seat)
    : gamesInRecording(readRecording(path, warn));
  const telling = games
    .map((game) => ({ ...game, turns: game.turns.filter(({ record }) => record.restaurants.length > 1) }))
    .filter(({ turns }) => turns.length > 0);
  if (telling.length > 0) return telling;
  throw new UserError(
    `${path} holds no finished turn with the rivals' menus. Give a recording of at least one whole turn, or saved replies to /restaurants.`,
  );
}
