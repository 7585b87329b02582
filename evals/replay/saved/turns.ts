import { groupBy, sortBy } from "es-toolkit";
import { comesBefore } from "../../../game/phases.ts";
import { TURN_GRANT } from "../../../game/rules.ts";
import type { Meal, PastBid, Restaurant } from "../../../game/wire.ts";
import { createGuesser } from "./guess-turn.ts";
import type { Find } from "./shapes.ts";
import { cutIntoTurns, type HeardTurn } from "./stream.ts";

/** What was saved of one turn. Any part may be missing. */
export interface SavedTurn extends Partial<HeardTurn> {
  game: number;
  turn: number;
  /** As they stood before the turn and its grant. */
  restaurantsBefore?: Restaurant[];
  /** As they stood after the turn. */
  restaurants?: Restaurant[];
  bids?: PastBid[];
  meals?: Meal[];
}

/** Sorts what was found into games and turns, oldest first. */
export function intoTurns(finds: readonly Find[], isTimed: boolean): SavedTurn[] {
  const all: SavedTurn[] = [];
  const played = withoutRepeats(finds.filter(({ kind }) => kind !== "recipe"));
  for (const named of Object.values(groupBy(played, ({ place }) => `game ${place.game}`))) {
    const earlierGames = all.at(-1)?.game ?? 0;
    all.push(...turnsOf(named, isTimed).map((turn) => ({ ...turn, game: earlierGames + turn.game })));
  }
  return all;
}

/** A team may log an event in two files, and an order's data once more as it handles it. */
function withoutRepeats(finds: readonly Find[]): Find[] {
  const hasTyped = finds.some(
    (find) => find.kind === "event" && find.value.type === "client_spawned" && !find.isBare,
  );
  const firstFile = new Map<string, string>();
  return finds.filter((find) => {
    if (find.kind !== "event") return true;
    if (find.isBare && hasTyped) return false;
    if (find.place.time === undefined) return true;
    const key = JSON.stringify([find.place.time, find.value]);
    return firstFile.set(key, firstFile.get(key) ?? find.file).get(key) === find.file;
  });
}

function turnsOf(finds: readonly Find[], isTimed: boolean): SavedTurn[] {
  const { turns: heard, positions } = cutIntoTurns(finds, isTimed);
  const turns = new Map<string, SavedTurn>();
  function turnAt(game: number, turn: number): SavedTurn {
    const saved = turns.get(`${game}/${turn}`) ?? { game, turn };
    turns.set(`${game}/${turn}`, saved);
    return saved;
  }
  for (const part of heard) {
    const saved = turnAt(part.game, part.turn);
    saved.orders = [...(saved.orders ?? []), ...part.orders];
    saved.letters = [...(saved.letters ?? []), ...part.letters];
    saved.isNumberInferred = part.isNumberInferred && saved.isNumberInferred !== false;
  }

  const guessTurn = createGuesser(finds, heard[0]?.turn);
  const bidIds = new Map<PastBid, unknown>();
  for (const [index, find] of finds.entries()) {
    if (find.kind === "event") continue;
    const position = positions.get(find);
    const known = find.place.turn ?? position?.heard?.turn;
    const { turn, isBefore } = known ? { turn: known, isBefore: false } : guessTurn(index);
    const saved = turnAt(position?.game ?? heard.findLast((part) => part.turn === turn)?.game ?? 1, turn);
    if (find.kind === "meal") add(saved, "meals", find.value);
    if (find.kind === "bid") add(saved, "bids", find.value);
    if (find.kind === "bid") bidIds.set(find.value, find.id ?? JSON.stringify(find.value));
    if (find.kind !== "restaurant") continue;

    const phase = position?.heard?.turn === turn ? position.phase : undefined;
    if (isBefore) add(saved, "restaurantsBefore", find.value);
    else if (find.place.isEarly || (phase && comesBefore(phase, "waiting")))
      add(saved, "restaurantsBefore", { ...find.value, balance: find.value.balance - TURN_GRANT });
    else if (phase !== "waiting") add(saved, "restaurants", find.value);
  }

  return sortBy([...turns.values()], ["game", "turn"]).map((saved) => ({
    ...saved,
    restaurantsBefore: latest(saved.restaurantsBefore, ({ id }) => id),
    restaurants: latest(saved.restaurants, ({ id }) => id),
    meals: latest(saved.meals, ({ id }) => id),
    bids: latest(saved.bids, (bid) => bidIds.get(bid)),
  }));
}

function add<List extends string, Row>(
  saved: Partial<Record<NoInfer<List>, NoInfer<Row>[]>>,
  list: List,
  row: Row,
): void {
  saved[list] ??= [];
  saved[list].push(row);
}

/** A reply that was polled is saved many times, and each row's last copy counts. */
function latest<Row>(rows: Row[] | undefined, idOf: (row: Row) => unknown): Row[] | undefined {
  return rows && [...new Map(rows.map((row) => [idOf(row), row])).values()];
}
