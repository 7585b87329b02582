import { pino } from "pino";
import { expect, it } from "vitest";
import { memoryPath, openDatabase } from "../../memory/database.ts";
import { openMemory } from "../../memory/memory.ts";
import { scratchFolder } from "../testing/run.ts";
import { checkChanges } from "./changes.ts";

it("lists, once each, what the latest game met that Opuscoli does not know", () => {
  const folder = scratchFolder();
  const db = openDatabase(memoryPath(folder));
  const { game } = openMemory(db, { server: "arena", restaurantId: 1 }, pino({ level: "silent" }));
  expect(checkChanges(folder)).toBe("the latest game met no unknown event, tool or phase");
  for (const kind of ["unknown_event", "unknown_event", "unknown_tool", "strategy_failed"])
    game.notify({ kind, subject: "comet", text: "" });
  db.close();
  expect(checkChanges(folder)).toBe(
    'the latest game met unknown event "comet" (turn 0); unknown tool "comet" (turn 0)',
  );
});
