import type { Random } from "../../game/random.ts";

/** The item on which a uniform draw in [0, 1) falls. */
export function pick<const Item>(items: readonly Item[], draw: number): Item {
  const item = items[Math.floor(draw * items.length)];
  if (item === undefined) throw new RangeError("There is nothing to pick from");
  return item;
}

/** The index on which `point`, between 0 and the weights' sum, falls; -1 past the end. */
export function indexAt(weights: readonly number[], point: number): number {
  let reached = 0;
  return weights.findIndex((weight) => {
    reached += weight;
    return point < reached;
  });
}

/** Up to `count` distinct items, in random order. */
export function sample<Item>(items: readonly Item[], count: number, random: Random): Item[] {
  const rest = [...items];
  return Array.from({ length: Math.min(count, rest.length) }).flatMap(() =>
    rest.splice(Math.floor(random() * rest.length), 1),
  );
}
