import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { groupBy, maxBy, sortBy, uniq } from "es-toolkit";
import { z } from "zod";
import { UserError } from "../../game/errors.ts";
import { STARTING_REPUTATION } from "../../game/rules.ts";
import type { TurnRecord } from "../../strategy/strategy.ts";
import { checked, parseJson, readJson, readText } from "../files.ts";

// A panel file holds one turn of one game: every restaurant's menu and outcome. Null is unknown.

const Restaurant = z.object({
  id: z.coerce.number().int(),
  reputation: z.number().nullish(),
  open: z.boolean().nullish(),
  closedEarly: z.boolean().nullish(),
  menu: z.array(z.object({ name: z.string(), price: z.number() })).nullish(),
  revenue: z.number().nullish(),
  reputationChange: z.number().nullish(),
  orders: z.array(z.string().nullable()).nullish(),
});
const PanelTurn = z.object({
  game: z.union([z.string(), z.number()]).transform(String),
  turn: z.int(),
  reputationIsAfter: z.boolean().nullish(),
  restaurants: z.array(Restaurant),
});
type PanelTurn = z.infer<typeof PanelTurn>;

/** What tells a panel file from the server's own replies. */
const Marks = z.object({
  game: z.unknown().nonoptional(),
  restaurants: z.array(z.object({ open: z.boolean().nullable() })),
});

function jsonFilesAt(path: string): string[] {
  if (!existsSync(path)) throw new UserError(`There is nothing at ${path}. Check the path.`);
  const paths = statSync(path).isDirectory()
    ? readdirSync(path).flatMap((name) => (name.startsWith(".") ? [] : join(path, name)))
    : [path];
  return paths.filter((file) => /\.json$/i.test(file)).sort();
}

function recordOf({ turn, restaurants, reputationIsAfter }: PanelTurn, ourId: number): TurnRecord {
  return {
    turn,
    ourId,
    bids: [],
    ourAuction: null,
    restaurants: restaurants.map(
      ({ id, reputation, reputationChange, open, closedEarly, menu, revenue, orders }) => ({
        id,
        reputation: (reputation ?? STARTING_REPUTATION) - (reputationIsAfter ? (reputationChange ?? 0) : 0),
        menu: menu ?? [],
        wasOpen: open === true,
        stayedOpen: open === true && !closedEarly,
        revenue: revenue ?? null,
        orders: orders?.map((dish) => ({ dish, served: true })) ?? null,
      }),
    ),
  };
}

/** The learner takes the seat of the restaurant whose orders are known most often. */
function seatIn(turns: readonly PanelTurn[]): number {
  const seen = groupBy(
    turns.flatMap(({ restaurants }) => restaurants.filter(({ orders }) => orders)),
    ({ id }) => id,
  );
  return maxBy(Object.values(seen), (rows) => rows.length)?.[0]?.id ?? 0;
}

/** Each game's turns, oldest first, from a panel file or a folder of them. Empty if the path holds none. */
export function readPanel(path: string, warn: (message: string) => void): Map<string, TurnRecord[]> {
  const files = jsonFilesAt(path).map((file) => ({ file, json: parseJson(readText(file), file) }));
  const panel = files.filter(({ json }) => Marks.safeParse(json).success);
  if (panel.length === 0) return new Map();
  for (const { file, json } of files.filter((one) => !panel.includes(one))) {
    // Read again, for the line on which it breaks.
    if (json === undefined) readJson(file, z.unknown());
    warn(`${file} is not a panel file, and was left out.`);
  }

  const seen = new Map<string, string>();
  const turns = panel.map(({ file, json }) => {
    const turn = checked(PanelTurn, json, file);
    const name = `turn ${turn.turn} of the game "${turn.game}"`;
    if (seen.has(name)) throw new UserError(`${seen.get(name)} and ${file} both hold ${name}. Remove one.`);
    seen.set(name, file);
    return turn;
  });
  return new Map(
    uniq(turns.map(({ game }) => game)).map((name) => {
      const game = sortBy(
        turns.filter((turn) => turn.game === name),
        ["turn"],
      );
      const seat = seatIn(game);
      return [name, game.map((turn) => recordOf(turn, seat))];
    }),
  );
}
