import { delay } from "es-toolkit";
import { expect, it } from "vitest";
import { play, until } from "../evals/testing/play.ts";
import { EMPTY_STREET, fixedStrategy } from "../evals/testing/service.ts";
import { changeStandingOrders } from "../memory/limits.ts";

/** A quiet turn. `onCall` hears of each call as the arena takes it. The result lists the accepted baskets. */
async function playTurn({ onCall, ...options } = {}) {
  const baskets = [];
  function note(call) {
    if (call.name === "closed_bid" && !call.result.isError) baskets.push(call.args.bids);
    onCall?.(call);
  }
  const game = await play({
    strategy: fixedStrategy(),
    arena: { ...EMPTY_STREET, onCall: note },
    ...options,
  });
  return { ...game, baskets };
}

it("bids after a kill between the plan and the Chef's request", async () => {
  let onCall;
  const drafting = new Promise((resolve) => {
    onCall = ({ name, result }) => name === "save_menu" && !result.isError && resolve();
  });
  const { audits } = await playTurn({ onCall, script: ({ crash }) => drafting.then(() => crash(1000)) });
  expect(audits[0].auctionSpend).toBe(70);
});

it("takes nothing from the checkpoints of a memory that was moved away", async () => {
  let checkpoints;
  function rig(options) {
    checkpoints ??= options.checkpoints;
    return { ...options, checkpoints };
  }
  await playTurn({ rig });
  const { audits } = await playTurn({ rig, strategy: fixedStrategy(2) });
  expect(audits[0].auctionSpend).toBe(14);
});

it("replaces the basket for a standing order, when only a bid has shown that the auction is open", async () => {
  const { baskets } = await playTurn({
    async script(table) {
      await until(table, 1, "speaking");
      await table.crash(table.arena.game.state.setup.phaseMs.speaking + 1000);
      await delay(10_000);
      changeStandingOrders(table.db, () => ({ limits: { bannedIngredients: ["Beef"] } }));
    },
  });
  expect(baskets.map((bids) => bids.some(({ ingredient }) => ingredient === "Beef"))).toEqual([true, false]);
});

it("reads the bid history again if it was read before the auction was settled", async () => {
  let reads = 0;
  const rig = ({ server, ...rest }) => {
    async function fetch(url, init) {
      const reply = await server.fetch(url, init);
      if (!url.includes("/bid_history") || reads++ > 0) return reply;
      const rows = await new Response(reply.body).json();
      return Response.json(rows.map((row) => ({ ...row, status: "PENDING" })));
    }
    return { ...rest, server: { ...server, fetch } };
  };
  const { deps } = await playTurn({ rig });
  expect(deps.memory.tables.intel_all_bids.distinct("status", { restaurantId: deps.memory.ourId })).toEqual([
    "COMPLETED",
  ]);
});
