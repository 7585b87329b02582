import { countBy, delay, maxBy } from "es-toolkit";
import { expect } from "vitest";
import { STRATEGIES } from "../../strategy/registry.ts";
import { profitOf } from "../arena/rules/audit.ts";
import { deliverMessage, listEntry } from "../arena/rules/market.ts";
import { teamOf } from "../arena/rules/table.ts";
import { STEADY_WORLD } from "../arena/world.ts";
import { play, until } from "./play.ts";

/** With no auction seen yet, the strategy would bid the whole purse and leave nothing to trade with. */
const keepingCash = {
  ...STRATEGIES.adaptive,
  plan: (belief, situation) => STRATEGIES.adaptive.plan(belief, { ...situation, balance: 2000 }),
};

/**
 * A one-turn game among a few quiet rivals, for a script to trade in. With `isShort`, the auction gives us none
 * of the commonest ingredient, the `staple`. `line` stands between the player and the arena for each tool call.
 */
export async function marketDay({
  isShort = false,
  crowd = 30,
  script,
  line,
  arena: settings,
  rig,
  ...options
} = {}) {
  const calls = [];
  const marketReads = [];
  let stall;
  const game = await play({
    strategy: keepingCash,
    ...options,
    arena: {
      turns: 1,
      rivals: 6,
      world: { ...STEADY_WORLD, demand: { ...STEADY_WORLD.demand, crowd } },
      ...settings,
      onCall: (call) => calls.push({ ...call, phase: stall.arena.game.state.phase, at: Date.now() }),
      onEvent({ event }) {
        if (isShort && event.data.phase === "waiting") stall.us.stock[stall.staple] = 0;
      },
    },
    rig(built, clock) {
      const fetch = (url, init) => {
        if (url.endsWith("/market/entries")) marketReads.push(stall.arena.game.state.phase);
        const send = () => built.server.fetch(url, init);
        const call = init.method === "POST" && JSON.parse(init.body).params;
        return call?.name && line ? line(call, send, stall) : send();
      };
      const watched = { ...built, server: { ...built.server, fetch } };
      return rig ? rig(watched, clock) : watched;
    },
    async script(table) {
      stall = stallAt(table);
      for (const deps of table.arena.game.state.teams) deps.balance += 10_000;
      await script?.(stall);
    },
  });
  const { tables } = game.deps.memory;
  return {
    ...game,
    tables,
    marketReads,
    staple: stall.staple,
    callsTo: (tool) => calls.filter(({ name }) => name === tool),
    verdicts: (direction) =>
      tables.messages_log.find({ direction }, { orderBy: "timestamp" }).map(({ verdict }) => verdict),
  };
}

function stallAt(table) {
  const { arena, seat } = table;
  const uses = countBy(
    arena.game.catalog.recipes.flatMap(({ ingredients }) => Object.keys(ingredients)),
    (ingredient) => ingredient,
  );
  const [staple] = maxBy(Object.entries(uses), ([, count]) => count);
  return {
    arena,
    table,
    staple,
    us: teamOf(arena.game, seat),
    /** Waits until the player has settled into that phase. */
    async during(phase, turn = 1) {
      await until(table, turn, phase);
      await delay(3000);
    },
    say: (from, text) => arena.act((game) => deliverMessage(game, from, seat, text)),
    /** A rival lists a lot, with the goods and the money that it takes. */
    list: (from, side, quantity, price, ingredient = staple) =>
      arena.act((game) => {
        const rival = teamOf(game, from);
        rival.balance += price + 2;
        rival.stock[ingredient] = (rival.stock[ingredient] ?? 0) + quantity;
        expect(listEntry(game, rival, { side, ingredient, quantity, price })).toBeUndefined();
        return game.state.entries.at(-1);
      }),
  };
}

export function expectBooksToAgree({ deps, audits }) {
  const { tables } = deps.memory;
  for (const audit of audits) {
    const turnId = audit.turn;
    const { marketIn, marketOut, fees, revenue, auctionSpend, unitsBought, unitsSold } = audit;
    expect(tables.turn_books.find({ turnId })).toMatchObject([
      { marketCost: marketOut + fees, marketIncome: marketIn, auctionCost: auctionSpend },
    ]);
    expect(tables.turn_summary.find({ turnId })).toMatchObject([
      { revenue: revenue + marketIn, margin: profitOf(audit) },
    ]);
    const units = (side) =>
      tables.market_history.find({ turnId, side }).reduce((sum, { quantity }) => sum + quantity, 0);
    expect([units("BUY"), units("SELL")]).toEqual([unitsBought, unitsSold]);
  }
}
