import { attemptAsync, uniqBy } from "es-toolkit";
import { UserError } from "../../game/errors.ts";
import { listed } from "../../game/figures.ts";
import { fold } from "../../game/offers/reader.ts";
import type { Recipe } from "../../game/wire.ts";
import { ofType } from "../../nodes/messages.ts";
import { classic } from "../../strategy/classic.ts";
import type { Warn } from "../replay/recording.ts";
import { openRecordedTurn, type TurnSource } from "../replay/turn.ts";

/** Something that a customer or a rival said. */
interface Said {
  readonly name: string;
  readonly text: string;
}

export async function contentsOf(
  source: TurnSource,
  warn: Warn,
): Promise<{ recipes: readonly Recipe[]; menu: string[]; orders: Said[]; messages: Said[] }> {
  const { events, openTables, openDependencies } = openRecordedTurn(source, warn);
  // No plan is made, so any strategy will do.
  const { memory, client } = openDependencies(openTables(), classic, () => events.length);
  memory.enter(source.turn, "serving");
  // A customer whose event was lost is only among the meals.
  const [, meals] = await attemptAsync(() => client.read.meals(source.turn, memory.ourId));
  const [, us] = await attemptAsync(() => client.read.restaurant());
  return {
    recipes: memory.catalog.recipes.length > 0 ? memory.catalog.recipes : await client.read.recipes(),
    menu: us?.menu.map(({ name }) => name) ?? [],
    orders: [
      ...ofType(events, "client_spawned").map(({ data }) => ({
        name: data.clientName,
        text: data.orderText,
      })),
      ...(meals ?? []).map(({ customer, request }) => ({ name: customer.name, text: request })),
    ],
    messages: ofType(events, "new_message").map(({ data }) => ({ name: data.senderName, text: data.text })),
  };
}

/** Those whose name, or else whose text, holds `search`. A label can be for only one. */
export function matching(
  all: readonly Said[],
  search: string,
  noun: string,
  turn: number,
  label: object,
): Said[] {
  const wanted = fold(search);
  const tests: ((said: Said) => boolean)[] = [
    ({ name }) => fold(name) === wanted,
    ({ name, text }) => fold(`${name}: ${text}`).includes(wanted),
  ];
  const found = uniqBy(
    tests.map((test) => all.filter(test)).find((some) => some.length > 0) ?? [],
    ({ text }) => text,
  );
  if (found.length === 0) {
    const from =
      all.length > 0
        ? `It has them from ${listed([...new Set(all.map(({ name }) => name))], 8)}`
        : "It has none";
    throw new UserError(`No ${noun} of turn ${turn} matches "${search}". ${from}.`);
  }
  if (found.length === 1 || Object.keys(label).length === 0) return found;
  throw new UserError(
    `${found.length} ${noun}s match "${search}", and a label is for one. Give words from its text: ${listed(found.map(({ text }) => `"${text}"`))}.`,
  );
}
