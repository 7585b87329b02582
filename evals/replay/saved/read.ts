import { readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { attempt } from "es-toolkit";
import { z } from "zod";
import { UserError } from "../../../game/errors.ts";
import { MarketEntry, Meal, PastBid, type Recipe, Restaurant } from "../../../game/wire.ts";
import { loadRecipes } from "../../arena/recipes/load.ts";
import { readJson } from "../../files.ts";
import type { Warn } from "../recording.ts";
import { type HeardTurn, readStream } from "./stream.ts";

const TURN_FOLDER = /^turn-(\d+)$/;

/** What was saved of one turn. Any part may be missing. */
export interface SavedTurn extends Partial<HeardTurn> {
  readonly turn: number;
  /** As they stood after the turn. */
  readonly restaurants?: readonly Restaurant[];
  readonly bids?: readonly PastBid[];
  readonly meals?: readonly Meal[];
}

/** Replies of a server, as someone saved them. */
export interface SavedGame {
  readonly recipes: readonly Recipe[];
  /** Oldest first. */
  readonly turns: readonly SavedTurn[];
  /** Files that bear on no decision. The market's list is one: it shows entries only as they ended. */
  readonly unused: readonly string[];
}

/** A folder's entries by their lower-case names; none if it is no folder. */
function entriesOf(folder: string): Map<string, string> {
  const [, names] = attempt(() => readdirSync(folder));
  return new Map((names ?? []).map((name) => [name.toLowerCase(), join(folder, name)]));
}

export function isSavedGame(path: string): boolean {
  const names = [...entriesOf(path).keys()];
  return names.some((name) => name === "recipes.json" || name === "events.jsonl" || TURN_FOLDER.test(name));
}

function readList<Row>(path: string | undefined, row: z.ZodType<Row>): Row[] | undefined {
  return path === undefined ? undefined : readJson(path, z.array(row));
}

export function readSavedGame(folder: string, warn: Warn): SavedGame {
  const entries = entriesOf(folder);
  const [recipesFile, eventsFile] = [entries.get("recipes.json"), entries.get("events.jsonl")];
  if (!recipesFile)
    throw new UserError(`${folder} has no recipes.json. Add the server's reply to GET /recipes.`);
  const recipes = loadRecipes(recipesFile);
  readList(entries.get("market_entries.json"), MarketEntry);

  const turns: SavedTurn[] = eventsFile ? readStream(eventsFile, warn) : [];
  const unused: string[] = [];
  for (const [name, path] of entries) {
    const turn = Number(TURN_FOLDER.exec(name)?.[1]);
    if (Number.isNaN(turn) || !statSync(path).isDirectory()) {
      if (path !== recipesFile && path !== eventsFile) unused.push(basename(path));
      continue;
    }
    const files = entriesOf(path);
    const saved = {
      turn,
      restaurants: readList(files.get("restaurants.json"), Restaurant),
      bids: readList(files.get("bid_history.json"), PastBid),
      meals: readList(files.get("meals.json"), Meal),
    };
    const heard = turns.findLast((other) => other.turn === turn);
    if (heard) Object.assign(heard, saved);
    else turns.push(saved);
  }
  if (turns.length === 0)
    warn(`${folder} holds no turn to replay. Add events.jsonl, or folders named turn-N.`);
  return { recipes, turns: turns.sort((a, b) => a.turn - b.turn), unused };
}
