import { UserError } from "../../game/errors.ts";
import { standingOrdersIn } from "../../memory/standing-orders.ts";
import { parseSpec } from "../../strategy/parameters.ts";
import { STRATEGIES } from "../../strategy/registry.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import { openArchive } from "../archive.ts";
import { loadStrategy } from "../load-strategy.ts";

/** Every strategy that was ever set for the player in OPUSCOLI_DATA_DIR. */
function strategiesSet(): (string | undefined)[] {
  const archive = openArchive();
  const taken = archive
    .games()
    .flatMap(({ gameId }) => archive.read(gameId, ({ tables }) => tables.limits.find()));
  return [standingOrdersIn(archive.path), ...taken.map(({ orders }) => orders)].map(
    ({ strategy }) => strategy,
  );
}

/** A recording is data, so a module that it names is loaded only if the user's own memory shows that they set it. */
export function loadSwappedStrategy(spec: string): Promise<Strategy> {
  if (Object.hasOwn(STRATEGIES, parseSpec(spec).source) || strategiesSet().includes(spec))
    return loadStrategy(spec);
  throw new UserError(
    `In this game a standing order swapped in the module ${spec}. Set OPUSCOLI_DATA_DIR to the folder of the player that recorded it; or, if you trust the module, to a new folder, and run \`opuscoli set strategy\` with its path there.`,
  );
}
