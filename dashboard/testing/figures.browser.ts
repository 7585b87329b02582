import { renameSync, writeFileSync } from "node:fs";
import { chunk, sumBy } from "es-toolkit";
import { expect, test } from "vitest";
import { profitOf } from "../../evals/arena/rules/audit.ts";
import { auditsOf } from "../../evals/arena/rules/results.ts";
import { figure } from "../../game/figures.ts";
import { MISHAPS } from "./mishaps.ts";
import { useChromium } from "./open-page.ts";

const open = useChromium();

/** The page over a game's memory, and what really happened in that game. */
async function openGame(playGame) {
  const game = await playGame();
  const shown = await open();
  const { path } = shown.folder.archive;
  writeFileSync(`${path}.new`, game.db.serialize());
  renameSync(`${path}.new`, path);
  await shown.sees("Verdict", `After turn ${game.audits.at(-1).turn}`);
  const cells = (name, selector) => shown.region(name).locator(selector).allTextContents();
  const [cause, count, cost] = await cells("What it is costing us", "tbody td");
  const number = (text) => Number(text.split(" ")[0].replaceAll(",", ""));
  async function showTurn(turn) {
    await shown.page.getByRole("combobox", { name: "Turn", exact: true }).selectOption(String(turn));
    await shown.sees("Verdict", `After turn ${turn}`);
  }
  const planned = (turnId) => game.deps.memory.tables.turn_books.find({ turnId })[0].plan.expected.profit.mid;
  return {
    ...shown,
    ...game,
    cells,
    showTurn,
    planned,
    firstLoss: { cause, count: number(count), cost: number(cost) },
  };
}

/** Balance, profit, served and lost. */
const verdictOf = (audits) =>
  [
    audits.at(-1).closingBalance,
    sumBy(audits, profitOf),
    sumBy(audits, (turn) => turn.served),
    sumBy(audits, (turn) => turn.lost),
  ].map(figure);

test("after a crash, its customers head the losses at their dishes' prices", async () => {
  const { audits, deps, firstLoss, cells, region, sees } = await openGame(MISHAPS.crash);
  const { tables, liveState } = deps.memory;
  const lost = tables.service_log.find({ turnId: 2, outcome: "lost" });
  const priceOf = (ticket) => liveState.menu.find(({ name }) => name === ticket.interpretedDish).price;
  expect(firstLoss).toEqual({
    cause: "Customers lost in a crash or an outage",
    count: audits[1].lost,
    cost: sumBy(lost, priceOf),
  });
  expect(await cells("Verdict", "dd")).toEqual(verdictOf(audits));
  await region("Tickets").getByRole("button", { name: "State" }).click();
  await region("Tickets").locator("tr:has(.tag.bad) .pick").first().click();
  await sees(/^Ticket \d+$/, "Not served: the player was down or cut off.");
});

test("a missed turn heads the losses, priced as the turns around it", async () => {
  const { audits, firstLoss, planned, cells } = await openGame(MISHAPS.missedTurn);
  const cost = Math.round((planned(1) + planned(3)) / 2);
  expect(firstLoss).toEqual({ cause: "Missed turns: the player was not running", count: 1, cost });
  expect(await cells("Verdict", "dd")).toEqual(verdictOf(audits));
});

test("after a late start, no bid shows as lost, and no rival's profit is wrong", async () => {
  const { arena, audits, firstLoss, planned, cells, showTurn, sees } = await openGame(MISHAPS.lateStart);
  expect(firstLoss).toEqual({
    cause: "Missed turns: the player had not joined the game yet",
    count: 1,
    cost: Math.round(planned(2)),
  });
  expect(await cells("Verdict", "dd")).toEqual(verdictOf(audits));

  await showTurn(1);
  await sees("Auction", "No bids for this turn");
  await sees("Plan and reality", "No plan was made before the auction");
  const rows = chunk(await cells("Standings", "tbody td"), 9);
  expect(rows.length).toBeGreaterThan(20);
  for (const [, name, , profit] of rows) {
    const { id } = arena.game.state.teams.find((team) => team.name === name);
    expect(["–", figure(profitOf(auditsOf(arena.game, id)[0]))], name).toContain(profit);
  }
});

test("a lost auction heads the losses, and its turn is judged against the plan made before it", async () => {
  const { audits, firstLoss, planned, cells, page, sees } = await openGame(MISHAPS.lostAuction);
  expect(firstLoss).toMatchObject({ cause: "Lost auctions", count: 1 });
  expect(firstLoss.cost / (planned(2) - profitOf(audits[1]))).toBeCloseTo(1, 1);
  expect(await cells("Verdict", "dd")).toEqual(verdictOf(audits));
  await sees("Plan and reality", `expected ${figure(planned(2))}`);
  await sees("Auction", new RegExp(`^${audits[1].unitsWon} of `));
  await page.getByRole("alert").getByText("We lost the auction").waitFor();
});
