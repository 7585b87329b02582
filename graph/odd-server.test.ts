import { delay, range } from "es-toolkit";
import { describe, expect, it } from "vitest";
import { teamOf } from "../evals/arena/rules/table.ts";
import { play } from "../evals/testing/play.ts";
import { EMPTY_STREET, fixedStrategy, playService } from "../evals/testing/service.ts";

const DISHES = ["Slow Stew", "Quick Toast", "Quick Toast", "Comet Salad"];

/** One turn with four customers, under these changes. */
async function playUnder(changes, nameOf = (id) => `Guest ${id % 3}`) {
  const during = async (order) => {
    for (const [id, dish] of DISHES.entries()) {
      order(dish, dish, { id, name: nameOf(id) });
      await delay(4000);
    }
  };
  const phaseMs = { serving: 45_000, stopped: 5000 };
  const game = await playService(during, { arena: { changes, phaseMs } });
  const notices = game.tables.notices.find().map(({ kind }) => kind);
  return { ...game, notices, hits: game.arena.game.state.changes.map(({ hits }) => hits > 0) };
}

function expectWholeTurn(game) {
  expectServedAndBooked(game);
  expect(
    game.named("update_restaurant_is_open").filter(({ args, result }) => !args.is_open && !result.isError),
  ).toEqual([]);
}

function expectServedAndBooked({ audit, deps, tables }) {
  expect(audit).toMatchObject({ served: 4, wrongDish: 0, surplusPlates: 0 });
  expect(deps.memory.gameId).toBe(1);
  expect(tables.turn_books.find()).toMatchObject([{ won: { Salt: 10, Walnut: 10 } }]);
  expect(tables.turn_summary.find()).toMatchObject([{ margin: 400 - audit.auctionSpend }]);
}

describe("serves everyone, keeps the door open and learns no scarcity", () => {
  it.each([
    ["nullField", ["customer", "kitchen", "menu", "reputation"], "1"],
    ["missingField", ["inventory", "request", "isOpen"], "1"],
    ["junkRows", ["meals", "restaurants"], "1"],
    ["staleRead", ["auction"], "1:waiting"],
    ["staleRead", ["inventory", "menu"], "1:serving:3000"],
  ])("under %s of %j", async (kind, values, at) => {
    const game = await playUnder(values.map((value) => ({ kind, value, at })));
    expect(game.hits).not.toContain(false);
    expectWholeTurn(game);
    expect(game.notices).toEqual(kind === "staleRead" ? [] : values.map(() => "odd_reply"));
  });

  it.each([
    ["lags the auction by 30 s", "1:waiting", "1:waiting:30000"],
    ["is empty for 20 s of service", "1:serving:500", "1:serving:20000"],
  ])("when the inventory %s", async (_, at, until) => {
    expectWholeTurn(await playUnder([{ kind: "staleRead", value: "inventory", at, until, times: 99 }]));
  });

  it.each(["speaking", "closed_bid", "waiting"])("through an unknown phase after %s", async (phase) => {
    const game = await playUnder([{ kind: "unknownPhase", at: `1:${phase}:1000` }]);
    expectWholeTurn(game);
    expect(game.notices).toEqual(["unknown_phase"]);
  });

  it("when every phase has a new name, and there is a new event and a new tool", async () => {
    const renamed = ["closed_bid", "waiting", "serving", "stopped"].map((value) => ({
      kind: "renamedPhase",
      value,
    }));
    const game = await playUnder([{ kind: "unknownEvent" }, { kind: "unknownTool" }, ...renamed]);
    expectWholeTurn(game);
    expect(game.notices.sort()).toEqual([
      "unknown_event",
      ...range(4).map(() => "unknown_phase"),
      "unknown_tool",
    ]);
  });

  it("when the key is refused for 10 s", async () => {
    expectWholeTurn(await playUnder([{ kind: "refusedKey", at: "1:waiting", until: "1:waiting:10000" }]));
  });
});

it.each([
  ["waiting", "speaking"],
  ["stopped", "speaking"],
  ["stopped", "closed_bid"],
  ["stopped", "waiting"],
  ["speaking", "closed_bid"],
  ["speaking", "waiting"],
  ["closed_bid", "waiting"],
])(
  "serves everyone and keeps true books through a pause that is announced as %s after %s",
  async (value, phase) => {
    expectServedAndBooked(await playUnder([{ kind: "unknownPhase", value, at: `1:${phase}:1000` }]));
  },
);

it.each([true, false])(
  "with no kitchen to look at, serves once after a lost reply (it had an effect: %s)",
  async (hasEffect) => {
    let count = 0;
    const { audit } = await playService(async (order) => order("Quick Toast"), {
      arena: {
        changes: [{ kind: "nullField", value: "kitchen" }],
        phaseMs: { serving: 20_000, stopped: 5000 },
      },
      async intercept({ name }, send) {
        if (name !== "serve_dish" || count++ > 0) return send();
        if (hasEffect) await send();
        return new Response(null, { status: 502 });
      },
    });
    expect(audit).toMatchObject({ served: 1, platesCooked: 1, refused: { other: 0 } });
  },
);

it("serves on when the machine's clock is set back", async () => {
  const during = async (order, { clock }) => {
    for (const [id, dish] of DISHES.entries()) {
      clock.setBack(60_000);
      order(dish, dish, { id });
      await delay(4000);
    }
  };
  expectWholeTurn(await playService(during, { arena: { phaseMs: { serving: 45_000, stopped: 5000 } } }));
});

it("serves no guess when the meals lack their words, and two orders cannot be told apart", async () => {
  const { audit } = await playUnder([{ kind: "nullField", value: "request" }], () => "Ada");
  expect(audit).toMatchObject({ served: 2, wrongDish: 0 });
});

it("ends with an error when the key stays refused", async () => {
  const arena = { ...EMPTY_STREET, changes: [{ kind: "refusedKey", at: "1:closed_bid" }] };
  await expect(play({ strategy: fixedStrategy(), arena })).rejects.toThrow(/refused the key for 30 seconds/);
});

it.each([
  ["the real server's words", (text) => text],
  ["other words", (text) => text.replace(/does not have ordered dish/, "non ha ordinato")],
])("counts a wrong dish that is refused in %s as eaten and unpaid", async (_, reword) => {
  const { audit, named, tickets, tables } = await playService(
    async (order, { arena }) => {
      order("Slow Stew", "Quick Toast", { id: 7 });
      order("Comet Salad", "Comet Salad", { id: 7 });
      order("Quick Toast", "Quick Toast", { id: 8 });
      await delay(12_000);
      expect(teamOf(arena.game, 1).audit.served).toBe(2);
    },
    {
      arena: { phaseMs: { serving: 20_000, stopped: 5000 } },
      intercept: async (_call, send) => {
        const reply = await send();
        return new Response(reword(await reply.text()), reply);
      },
    },
  );
  expect(audit).toMatchObject({ wrongDish: 1, platesCooked: 3 });
  expect(named("serve_dish")).toHaveLength(3);
  expect(tickets.map(({ outcome, paid }) => `${outcome} ${paid}`)).toEqual([
    "served false",
    "served true",
    "served true",
  ]);
  expect(tables.plates.find().map(({ status }) => status)).toEqual(["served", "served", "served"]);
  expect(tables.known_intolerances.count()).toBe(0);
});
