import Sqlite from "better-sqlite3";
import { pino } from "pino";
import { describe, expect, it } from "vitest";
import { profitOf } from "../evals/arena/rules/audit.ts";
import { drawWorld } from "../evals/arena/world.ts";
import { play, total } from "../evals/testing/play.ts";
import { FLAWLESS } from "../evals/testing/service.ts";
import { hasRecordings, recorded } from "../game/testing/recordings.ts";
import { listGames } from "../memory/games.ts";
import { openMemory } from "../memory/memory.ts";
import { INTEL_TABLES } from "../memory/tables/intel.ts";

describe.each(["classic", "adaptive"])("a game with %s", (strategy) => {
  async function playsFlawlessly(recipes) {
    const { audits, deps } = await play({ strategy, arena: { turns: 3, recipes } });
    expect(total(audits, "served")).toBeGreaterThan(0);
    for (const audit of audits) {
      expect(audit).toMatchObject({
        ...FLAWLESS,
        openAtService: true,
        served: audit.ordersInStock,
        rateLimited: 0,
      });
    }
    expect(deps.memory.tables.turn_summary.find()).toMatchObject(
      audits.map((audit) => ({
        turnId: audit.turn,
        balance: audit.closingBalance,
        revenue: audit.revenue,
        cost: audit.auctionSpend,
        margin: profitOf(audit),
        dishesServed: audit.served,
        dishesFailed: audit.lost,
        ingredientsWasted: audit.waste,
      })),
    );
  }

  it("serves every order in stock, and its books agree with the arena's", () => playsFlawlessly());
  it.skipIf(!hasRecordings)("does so on the real recipes", () => playsFlawlessly(recorded("recipes.json")));
});

it("fills the intel tables, and keeps past turns' `turn` checkpoints and no key", async () => {
  let checkpoints;
  const { deps, db, arena } = await play({
    arena: { world: drawWorld("traders", 1) },
    rig: (options) => ({ checkpoints } = options),
  });
  for (const name of Object.keys(INTEL_TABLES))
    expect(deps.memory.tables[name].count(), name).toBeGreaterThan(0);
  const threads = checkpoints.prepare("SELECT DISTINCT thread_id FROM checkpoints").pluck().all();
  expect(threads).toContain("game-1/turn-2/orders");
  expect(threads).toContain("game-1/turn-1/turn");
  for (const stored of [db, checkpoints]) expect(stored.serialize().includes(arena.seats[0].key)).toBe(false);

  const copy = new Sqlite(db.serialize());
  const elsewhere = openMemory(
    copy,
    { server: "http://127.0.0.1:1", restaurantId: 1 },
    pino({ level: "silent" }),
  );
  expect(elsewhere.game.tables.turn_summary.count()).toBe(0);
  expect(listGames(copy)).toHaveLength(2);
});
