import { minBy, noop } from "es-toolkit";
import { distance } from "fastest-levenshtein";
import { createCatalog } from "../../game/catalog.ts";
import { messageOf, UserError } from "../../game/errors.ts";
import { wordsOf } from "../../game/orders/words.ts";
import { createReads, type Reads } from "../../tools/game/reads.ts";
import type { Archive, StoredGame } from "../../tools/memory/archive.ts";
import { gameServer, loadSettings } from "../settings.ts";

const TIMEOUT_MS = 3000;

const plain = (name: string): string => wordsOf(name).join(" ");

/** The one choice that `text` names, whatever its letter case, accents and punctuation. */
export function pickByName<Choice>(
  text: string,
  choices: readonly Choice[],
  nameOf: (choice: Choice) => string,
  what: string,
): Choice {
  const exact = choices.filter((choice) => nameOf(choice).toLowerCase() === text.toLowerCase());
  const [match, other] =
    exact.length > 0 ? exact : choices.filter((choice) => plain(nameOf(choice)) === plain(text));
  if (match !== undefined && other === undefined) return match;
  if (match !== undefined) throw new UserError(`"${text}" names more than one ${what}.`);
  const names = choices.map(nameOf);
  const nearest =
    names.find((name) => plain(name).includes(plain(text))) ??
    minBy(names, (name) => distance(plain(name), plain(text)));
  throw new UserError(`There is no ${what} "${text}".${nearest ? ` Did you mean "${nearest}"?` : ""}`);
}

/** From the latest game in memory, or before the first game, from the server. */
async function lookUp<Row>(
  archive: Archive,
  stored: (game: StoredGame) => Row[],
  asked: (read: Omit<Reads, "tools">, ourId: number) => Promise<Row[]>,
): Promise<Row[]> {
  const rows = archive.games().length > 0 ? archive.read(undefined, stored) : [];
  if (rows.length > 0) return rows;
  try {
    const server = gameServer(loadSettings());
    return await asked(
      createReads(server, { readsPerSecond: 1000, timeoutMs: () => TIMEOUT_MS, notify: noop }),
      server.restaurantId,
    );
  } catch (error) {
    throw new UserError(
      `Cannot check that name: ${archive.path} holds no game yet, and the server cannot be asked. ${messageOf(error)}`,
    );
  }
}

export async function ingredientNamed(text: string, archive: Archive): Promise<string> {
  const recipes = await lookUp(
    archive,
    ({ tables }) => tables.recipes.find().map(({ position: _, ...recipe }) => recipe),
    (read) => read.recipes(),
  );
  return pickByName(text, createCatalog(recipes).ingredients, String, "ingredient");
}

/** A rival's id, from its id or its name. */
export async function rivalNamed(text: string, archive: Archive): Promise<number> {
  const rivals = await lookUp(
    archive,
    ({ tables: { intel_restaurant_snapshots: snapshots }, restaurantId: ourId }) => {
      const [latest] = snapshots.find({}, { orderBy: "turnId", descending: true, limit: 1 });
      return snapshots
        .find({ turnId: latest?.turnId, stage: latest?.stage })
        .flatMap(({ restaurantId: id, name }) => (id === ourId ? [] : { id, name }));
    },
    async (read, ourId) => (await read.restaurants()).filter(({ id }) => id !== ourId),
  );
  if (!/^\d+$/.test(text)) return pickByName(text, rivals, ({ name }) => name, "rival").id;
  if (rivals.some(({ id }) => id === Number(text))) return Number(text);
  throw new UserError(`There is no rival ${text}. Their ids are ${rivals.map(({ id }) => id).join(", ")}.`);
}
