import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { PACKAGE_FOLDER } from "../../../tools/version.ts";
import { seatOrder } from "../rules/crowd.ts";
import { teamOf } from "../rules/table.ts";
import { wordOrder } from "../rules/wording.ts";
import { endPhase, recipes, UNHURRIED } from "../testing/play.ts";
import { serveArena } from "./serve.ts";

const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });

test("the example bot bids, opens, serves each form of order, and ends with the game", async () => {
  const phaseMs = { ...UNHURRIED, serving: 1e12 };
  const arena = await serveArena({ recipes, speed: 100, turns: 1, phaseMs, switches: { patienceMs: 1e8 } });
  onTestFinished(arena.close);
  const env = { GAME_URL: arena.url, GAME_API_KEY: arena.seats[0].key, RESTAURANT_ID: "1" };
  const bot = promisify(execFile)(process.execPath, [join(PACKAGE_FOLDER, "examples/bot.mjs")], { env });
  onTestFinished(() => void bot.child.kill());
  const seat = teamOf(arena.game, 1);

  for (const isDone of [() => arena.game.state.turn === 1, () => seat.bids.length > 0, () => seat.isOpen]) {
    await eventually(() => expect(isDone()).toBe(true));
    endPhase(arena);
  }
  for (const [id, recipe] of recipes.slice(0, 30).entries()) {
    const text = wordOrder(recipe, id % 3 ? null : "Gravel", { form: (id % 10) / 10 }, false);
    arena.act((game) => seatOrder(game, 1, { dish: recipe.name, text, customer: { id } }));
  }
  await eventually(() => expect(seat.audit.served).toBe(30));
  endPhase(arena);
  expect((await bot).stdout).toBe(
    `After turn 1 the balance is ${2000 - seat.audit.auctionSpend + 30 * 500}.\n`,
  );
}, 120_000);
