import fc from "fast-check";
import { expect, test } from "vitest";
import { openDatabase } from "../../memory/database.ts";
import { createTables } from "../../memory/tables/tables.ts";
import { MAX_CHARACTERS } from "./bounds.ts";
import { createRecall } from "./recall.ts";

function setUp() {
  const db = openDatabase(":memory:");
  const gameOf = (id: number) => ({
    id,
    tables: createTables(db, id, (error) => expect.fail(error.message)),
  });
  const memory = {
    game: gameOf(1),
    startNewGame() {
      memory.game = gameOf(memory.game.id + 1);
    },
  };
  return { memory, recall: createRecall(() => memory.game) };
}

const letter = (text: string, turnId = 1) => ({
  turnId,
  counterpartId: 6,
  counterpartName: "Sei",
  direction: "IN" as const,
  text,
  verdict: "spam",
  timestamp: 0,
});

test("a role writes and reads its own table, and follows a reset", async () => {
  const { memory, recall } = setUp();
  await recall("pr", "write_messages_log", { rows: [letter("ciao"), letter("'; DROP TABLE deals; --", 2)] });
  expect(await recall("pr", "read_messages_log", { where: { turnId: 1 } })).toEqual({
    rows: [letter("ciao")],
    total: 1,
    nextOffset: null,
  });
  expect((await recall("pr", "read_messages_log", { where: { text: "' OR 1 = 1 --" } })).total).toBe(0);
  memory.startNewGame();
  expect((await recall("pr", "read_messages_log", {})).rows).toEqual([]);
});

test("a role has no tool for another's table", async () => {
  // @ts-expect-error The compiler refuses it too.
  await expect(setUp().recall("evaluator", "read_messages_log", {})).rejects.toThrow("has no tool");
});

test("a bad or oversized request is refused, and writes nothing", async () => {
  const { memory, recall } = setUp();
  await expect(recall("pr", "read_messages_log", { limit: 201 })).rejects.toThrow();
  await expect(
    recall("pr", "write_messages_log", { rows: [letter("a"), letter("b", 1.5)] }),
  ).rejects.toThrow();
  const rows = [letter("x".repeat(MAX_CHARACTERS))];
  await expect(recall("pr", "write_messages_log", { rows })).rejects.toThrow("Write fewer");
  expect(memory.game.tables.messages_log.count()).toBe(0);
  memory.game.tables.messages_log.putAll(rows);
  await expect(recall("pr", "read_messages_log", {})).rejects.toThrow("fewer `fields`");
});

test("pages stay within their bounds, and together hold every row once", async () => {
  const { memory, recall } = setUp();
  const sizes = fc.array(fc.nat(40_000), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(sizes, fc.integer({ min: 1, max: 8 }), async (lengths, limit) => {
      memory.startNewGame();
      const stored = lengths.map((length, turnId) => letter("x".repeat(length), turnId));
      memory.game.tables.messages_log.putAll(stored);
      const seen = [];
      for (let offset: number | null = 0; offset !== null; ) {
        const page = await recall("pr", "read_messages_log", { orderBy: "turnId", limit, offset });
        expect(page.rows.length).toBeLessThanOrEqual(limit);
        expect(JSON.stringify(page.rows).length).toBeLessThanOrEqual(MAX_CHARACTERS + 1);
        seen.push(...page.rows);
        offset = page.nextOffset;
      }
      expect(seen).toEqual(stored);
    }),
    { seed: 1, numRuns: 20 },
  );
});
