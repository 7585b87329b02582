import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { UserError } from "../../game/errors.ts";
import { describeLimits, type StandingOrders } from "../../game/standing-orders.ts";
import { printable } from "../../game/text.ts";
import { openDatabase } from "../../memory/database.ts";
import { changeStandingOrders, limitsAt } from "../../memory/limits.ts";
import { standingOrdersIn } from "../../memory/standing-orders.ts";
import type { Archive } from "../../tools/memory/archive.ts";
import { openArchive } from "../archive.ts";
import { print } from "../terminal.ts";
import { type Edit, ORDERS } from "./orders.ts";

export interface SetFlags {
  readonly lift?: boolean;
  readonly json?: boolean;
}

/** Checks the order, stores it, and lists what is then in force. With no name it only lists. */
export async function setOrder(name: string | undefined, value: string, flags: SetFlags): Promise<void> {
  const archive = openArchive();
  const isListing = !flags.lift && (name === undefined || name.toLowerCase() === "list");
  const edit = isListing ? undefined : await editFor(name ?? "", value, flags, archive);
  const stored = standingOrdersIn(archive.path);
  // An edit that throws must do so before the file is made or migrated.
  edit?.(stored);
  show(edit ? store(archive.path, edit) : stored, archive, flags);
}

function editFor(name: string, value: string, { lift }: SetFlags, archive: Archive): Edit | Promise<Edit> {
  const [, order] = Object.entries(ORDERS).find(([known]) => known === name.toLowerCase()) ?? [];
  if (!order)
    throw new UserError(`There is no order "${name}". Give one of ${Object.keys(ORDERS).join(", ")}.`);
  if (lift) return value && order.liftOne ? order.liftOne(value, archive) : order.lift;
  if (!value) throw new UserError(`Give ${name} a value, or "${order.liftedBy[0]}" to lift it.`);
  return order.liftedBy.includes(value.toLowerCase()) ? order.lift : order.set(value, archive);
}

function store(path: string, edit: Edit): StandingOrders {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const db = openDatabase(path);
  try {
    return changeStandingOrders(db, edit);
  } finally {
    db.close();
  }
}

function show(orders: StandingOrders, archive: Archive, { json }: SetFlags): void {
  const { learned = {} } =
    archive.games().length > 0 ? archive.read(undefined, ({ tables }) => limitsAt(tables)) : {};
  if (json) {
    console.log(JSON.stringify({ orders, learned }));
    return;
  }
  const given = Object.entries(ORDERS).flatMap(([name, order]) =>
    order.show(orders).map((value) => `${name.padEnd(11)}${value}`),
  );
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`${title}:`, ...lines.map((line) => `  ${printable(line)}`)] : [`${title}: none.`];
  print(
    [
      ...section("Standing orders", given),
      ...section("Learned from the server", describeLimits(learned)),
    ].join("\n"),
  );
}
