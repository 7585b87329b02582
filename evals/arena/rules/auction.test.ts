import { expect, test } from "vitest";
import { gameAt, HERB, SPICE, until } from "../testing/play.ts";
import { DEFAULT_WORLD } from "../world.ts";
import { readBidHistory } from "./reads.ts";

const line = (ingredient, quantity, bid) => ({ ingredient, quantity, bid });

/** Each call is a seat and its basket. */
function auction(calls, supply = null) {
  const { game, call } = gameAt("closed_bid", { world: { ...DEFAULT_WORLD, supply } });
  for (const [seat, ...bids] of calls) call("closed_bid", { bids }, seat);
  const report = until(game, "waiting").find(({ type }) => type === "message").data.payload;
  const history = readBidHistory(game, 1).body.map(({ status, quantity }) => [status, quantity]);
  return { teams: game.state.teams, history, report };
}

test("everyone pays their own bid", () => {
  const { teams } = auction([
    [1, line(SPICE, 10, 1)],
    [2, line(SPICE, 10, 7)],
  ]);
  expect(teams).toMatchObject([1990, 1930].map((balance) => ({ balance, stock: { [SPICE]: 10 } })));
});

test("the higher bid is filled first, and the next gets what is left", () => {
  const lot = auction([[1, line(SPICE, 1000, 1)]], 2000).teams[0].stock[SPICE];
  const { teams } = auction(
    [
      [1, line(SPICE, lot, 2)],
      [2, line(SPICE, lot - 1, 3)],
    ],
    2000,
  );
  expect(teams).toMatchObject([
    { stock: { [SPICE]: 1 }, balance: 1998 },
    { stock: { [SPICE]: lot - 1 }, balance: 2000 - 3 * (lot - 1) },
  ]);
});

test("a second bid replaces the first", () => {
  const { teams, history } = auction([
    [1, line(SPICE, 5, 2)],
    [1, line(HERB, 3, 2)],
  ]);
  expect([teams[0].stock, teams[0].balance]).toEqual([{ [HERB]: 3 }, 1994]);
  expect(history).toEqual([
    ["CANCELLED", 5],
    ["COMPLETED", 3],
  ]);
});

test("a basket above the balance loses whole ingredients", () => {
  const { teams, history, report } = auction([[1, line(SPICE, 15, 100), line(HERB, 15, 100)]]);
  expect([Object.values(teams[0].stock), teams[0].balance]).toEqual([[15], 500]);
  expect(history.at(-1)).toEqual(["INCOMPLETE", 15]);
  expect(report).toBe("Bid phase closed, check your inventory to know your ingredients.");
});
