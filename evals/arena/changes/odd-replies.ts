import { isPlainObject, omit, range } from "es-toolkit";
import { z } from "zod";
import { pick } from "../draw.ts";
import type { Audit } from "../rules/audit.ts";
import type { Game } from "../rules/state.ts";
import { findTeam } from "../rules/table.ts";
import type { ChangeKind, ReadReply } from "./change.ts";

type Row = Record<string, unknown>;

const LISTS = ["meals", "restaurants", "bid_history", "recipes", "market"] as const;
/** Fields that a turn can be played without. */
const SPARE_FIELDS = ["customer", "kitchen", "reputation", "isOpen", "menu", "inventory"];
const NUMBERS = ["balance", "reputation", "priceForEach", "quantity", "prestige", "preparationTimeMs"];
const NESTED = range(1000).reduce<unknown>((inner) => [inner], []);

/** The reply with each of its rows edited, or nothing if the edit leaves them all alone. */
function editRows({ status, body }: ReadReply, edit: (row: Row) => Row | undefined): ReadReply | undefined {
  const rows: unknown[] = [body].flat();
  const edited = rows.map((row) => (isPlainObject(row) ? edit(row) : undefined));
  if (status !== 200 || !edited.some(Boolean)) return undefined;
  const merged = rows.map((row, index) => edited[index] ?? row);
  return { status, body: Array.isArray(body) ? merged : merged[0] };
}

function oddField(meaning: string, fields: string[], edit: (row: Row, field: string) => Row): ChangeKind {
  return {
    meaning: `${meaning}, such as ${fields.slice(0, 2).join(" or ")}`,
    value: z.string(),
    notice: "odd_reply",
    draw: (_, random) => pick(fields, random()),
    read: (_, reply, { value }) =>
      editRows(reply, (row) => (String(value) in row ? edit(row, String(value)) : undefined)),
  };
}

function oddList(meaning: string, edit: (rows: unknown[]) => unknown): ChangeKind {
  return {
    meaning: `${meaning}: ${LISTS.join(", ")}`,
    value: z.enum(LISTS),
    draw: (_, random) => pick(LISTS, random()),
    read: ({ pathname }, { status, body }, { value }) =>
      pathname.startsWith(`/${value}`) && Array.isArray(body) ? { status, body: edit(body) } : undefined,
  };
}

/** What a stale read shows of a seat, given its turn so far. */
const STALE: Record<string, (row: Row, audit: Audit) => Row> = {
  inventory: () => ({ inventory: {} }),
  auction: ({ balance }, { auctionSpend }) => ({ inventory: {}, balance: Number(balance) + auctionSpend }),
  menu: () => ({ menu: { items: [] } }),
  balance: () => ({ balance: 0 }),
  grant: (_, { openingBalance }) => ({ balance: openingBalance }),
  sales: ({ balance }, { revenue }) => ({ balance: Number(balance) - revenue }),
};

function staleSeat(row: Row, what: string, game: Game): Row | undefined {
  const team = "inventory" in row ? findTeam(game, Number(row.id)) : undefined;
  if (team?.rival !== null) return undefined;
  const stale = { ...row, ...STALE[what]?.(row, team.audit) };
  return JSON.stringify(stale) === JSON.stringify(row) ? undefined : stale;
}

/** Reads that are answered with a 200, and yet not as usual. */
export const ODD_REPLIES: Record<string, ChangeKind> = {
  nullField: oddField("Sends a field of the reads as null", SPARE_FIELDS, (row, field) => ({
    ...row,
    [field]: null,
  })),
  missingField: oddField("Leaves a field out of the reads", SPARE_FIELDS, (row, field) => omit(row, [field])),
  textField: oddField("Sends a number in the reads as text", NUMBERS, (row, field) => ({
    ...row,
    [field]: String(row[field]),
  })),
  junkRows: {
    ...oddList("Puts rows that make no sense in a list", (rows) => [...rows, null, { id: "?" }, 7]),
    notice: "odd_reply",
  },
  wrappedList: oddList("Wraps a list as {data}", (data) => ({ data })),
  emptyList: { ...oddList("Answers once with an empty list", () => []), times: 1 },
  nestedReply: {
    ...oddList("Answers once with a list 1,000 levels deep", () => NESTED),
    times: 1,
    notice: "odd_reply",
  },
  staleRead: {
    meaning:
      "One read shows a seat with no inventory, menu or balance, or as before the grant, the auction or the sales",
    value: z.enum(Object.keys(STALE)),
    draw: (_, random) => pick(Object.keys(STALE), random()),
    times: 1,
    read: (_, reply, { value }, game) => editRows(reply, (row) => staleSeat(row, String(value), game)),
  },
  nestedEvent: {
    meaning: "Sends one more event, 1,000 levels deep",
    times: 1,
    notice: "odd_event",
    event: (event) => [event, { type: "message", data: { sender: "server", payload: NESTED } }],
  },
};
