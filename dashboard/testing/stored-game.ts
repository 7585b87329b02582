import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { range } from "es-toolkit";
import { pino } from "pino";
import { memoryPath, openDatabase } from "../../memory/database.ts";
import { storeBids, storeSnapshot } from "../../memory/intel.ts";
import { openMemory } from "../../memory/memory.ts";
import { createArchive } from "../../tools/memory/archive.ts";

export const MARKUP = '<img src=x onerror="document.title=1">';
export const FORMULA = '=SUM(1,2)&"è"';

/** An empty data folder. `start` opens its memory as a player does. */
export function createFolder() {
  const dir = mkdtempSync(join(tmpdir(), "opuscoli-dashboard-"));
  let db;
  return {
    dir,
    archive: createArchive(memoryPath(dir)),
    start() {
      db = openDatabase(memoryPath(dir));
      return openMemory(db, { server: "http://arena", restaurantId: 1 }, pino({ level: "silent" }));
    },
    remove() {
      db?.close();
      rmSync(dir, { recursive: true });
    },
  };
}

/**
 * Stores made-up turns, the last of them still in service. We are restaurant 1 and earn 4,000 a turn;
 * restaurant 2 earns 5,000 with twice our prices, and the rest earn less.
 */
export function storeTurns(game, size = {}) {
  // In one commit, since a page in another process may read at any moment.
  game.tables.atomically(() => writeTurns(game, size));
}

function writeTurns(game, { turns = 4, restaurants = 3, dishes = 4, orders = 11 }) {
  const { tables, liveState } = game;
  const ingredientOf = (dish) => `Ingredient ${dish % 62}`;
  const nameOf = (dish) => `Dish ${dish} of the house, in the style of the outer rings`;
  game.setRecipes(
    range(dishes).map((dish) => {
      return {
        name: nameOf(dish),
        prestige: 50,
        preparationTimeMs: 3000,
        ingredients: { [ingredientOf(dish)]: 1 },
      };
    }),
  );
  const menuAt = (price) => range(dishes).map((dish) => ({ name: nameOf(dish), price }));
  const field = (turnsEarned, grants) =>
    range(1, restaurants + 1).map((id) => ({
      id,
      name: ["Opuscoli", MARKUP][id - 1] ?? `Rival ${id}`,
      balance: 1000 * grants + turnsEarned * ([4000, 5000][id - 1] ?? 3000 - 100 * id),
      reputation: 100,
      isOpen: true,
      menu: menuAt(id === 2 ? 820 : 410),
    }));
  const bids = game.catalog.ingredients.map((ingredient) => ({ ingredient, bid: 1, quantity: 25 }));
  const won = Object.fromEntries(bids.map(({ ingredient }) => [ingredient, 25]));
  const about = (mid) => ({ low: mid / 2, mid, high: mid * 1.5 });

  for (const turnId of range(1, turns + 1)) {
    const timestamp = turnId;
    game.enter(turnId, "serving");
    const plan = {
      turn: turnId,
      menu: menuAt(410).map((item) => ({ ...item, expectedOrders: 1 })),
      bids,
      expected: { orders: about(12), profit: about(4500) },
      demandCurve: [100, 400, 1000].map((price) => ({ price, orders: about(5000 / price) })),
      explanation: ["Supply has been ample."],
    };
    const spending = { auctionCost: 100, marketCost: 0, marketIncome: 0, marketUnits: {} };
    game.openLedger({
      turnId,
      strategy: "adaptive",
      openingBalance: 0,
      plan,
      finalPlan: plan,
      bids,
      won,
      ...spending,
    });
    storeSnapshot(game, turnId, "opening", field(turnId - 1, turnId));
    storeSnapshot(game, turnId, "service", field(turnId - 1, turnId));
    const filled = { quantity: 25, priceForEach: 1, status: "COMPLETED" };
    storeBids(
      game,
      turnId,
      field(0, 0).flatMap(({ id }) =>
        bids.map(({ ingredient }) => ({ restaurantId: id, ingredient, ...filled })),
      ),
    );
    for (const order of range(orders)) {
      const dish = nameOf(order % dishes);
      const outcome = order > 0 ? "served" : turnId < turns ? "lost" : "waiting";
      game.service.updateTicket(game.service.addTicket(MARKUP, dish), {
        interpretedDish: dish,
        price: 410,
        outcome,
      });
      if (order > 0) game.service.addPlate(dish, "served");
    }
    game.mail.log([
      { counterpartId: 2, counterpartName: MARKUP, direction: "IN", text: FORMULA, verdict: "spam" },
    ]);
    const usage = { inputTokens: 400, outputTokens: 50, ms: 900, outcome: "ok", reason: null };
    tables.model_calls.put({ turnId, role: "pr", model: "small", ...usage, timestamp });
    if (turnId === turns) break;

    storeSnapshot(game, turnId, "closing", field(turnId, turnId));
    tables.turn_summary.put({
      ...{ turnId, balance: 5000 * turnId, reputation: 100, dishesServed: 10, dishesFailed: 1, timestamp },
      ...{ ingredientsWasted: 90, revenue: 4100, cost: 100, margin: 4000, expectedMargin: 4500 },
      analysis: {
        dishes: range(Math.min(dishes, orders)).map((i) => ({
          dish: nameOf(i),
          orders: 1,
          served: 1,
          margin: 409,
        })),
        auction: { unitsAsked: 100, unitsWon: 100, cost: 100 },
        ...{
          neverOrdered: 0,
          wasteCost: 90,
          lostForStock: 1,
          unpaid: 0,
          intolerancesLearned: 0,
          meanWaitMs: 0,
        },
      },
      notes: `Notes on turn ${turnId}.`,
      nudge: { price: 1, stock: 1.03 },
    });
  }
  liveState.set({ isOpen: true, menu: menuAt(410), stock: won, connection: { isUp: true, at: Date.now() } });
}
