import { expect, it } from "vitest";
import { openDatabase } from "./database.ts";
import { loadMarket, MAX_ENTRIES_HELD } from "./market.ts";
import { createTables } from "./tables/tables.ts";

const entry = (id, status = "open") => ({
  id,
  createdByRestaurantId: 2,
  side: "SELL" as const,
  ingredient: "Sale",
  quantity: 1,
  totalPrice: 5,
  status,
});

function setUp() {
  const tables = createTables(openDatabase(":memory:"), 1, (error) => {
    throw error;
  });
  return { tables, market: loadMarket(tables) };
}

it("wants only new and live entries, in whatever order their ids come, also after a restart", () => {
  const { tables, market } = setUp();
  market.merge([entry(9, "closed"), entry(4), entry(7, "cancelled")], 1);
  for (const { isWanted } of [market, loadMarket(tables)])
    expect([3, 4, 7, 8, 9].filter(isWanted)).toEqual([3, 4, 8]);
});

it("follows a live entry to its end, and takes one that vanished as cancelled", () => {
  const { tables, market } = setUp();
  market.merge([entry(1), entry(2), entry(3)], 1);
  expect(market.merge([entry(5), entry(1, "closed"), entry(3)], 2)).toEqual([entry(5)]);
  const rows = tables.intel_market_entries.find({}, { orderBy: "entryId" });
  expect(rows.map(({ status }) => status)).toEqual(["closed", "cancelled", "open", "open"]);
});

it("holds a bounded part of a long history, and never lets go of a live entry", () => {
  const { tables, market } = setUp();
  const ended = Array.from({ length: MAX_ENTRIES_HELD + 500 }, (_, index) => entry(index + 2, "cancelled"));
  market.merge([entry(1), ...ended], 1);
  expect(market.entries.size).toBe(MAX_ENTRIES_HELD);
  expect([1, 2, 400, 5400, 9000].filter(market.isWanted)).toEqual([1, 9000]);
  expect(tables.intel_market_entries.count()).toBe(MAX_ENTRIES_HELD + 501);
});
