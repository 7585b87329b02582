import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { createFolder, storeTurns } from "../../dashboard/testing/stored-game.ts";
import { alertsOf } from "./rules.ts";
import { followLatestGame } from "./stored.ts";

test("a bridge watches the game that another process plays, and its stream stays up through a reset", () => {
  const folder = createFolder();
  onTestFinished(folder.remove);
  const follow = () => followLatestGame(folder.archive.path, pino({ level: "silent" }));
  expect(follow()).toBeUndefined();

  const memory = folder.start();
  storeTurns(memory.game);
  memory.game.liveState.set({ isOpen: false, connection: { isUp: false, at: 0 } });
  const game = follow()!;
  const ids = () => alertsOf(game(), Date.now()).map(({ id }) => id);
  game().liveState.set({ connection: { isUp: true, at: Date.now() } });
  expect(ids()).toEqual(["closed_in_service"]);
  memory.startNewGame();
  expect(ids()).toEqual([]);
});
