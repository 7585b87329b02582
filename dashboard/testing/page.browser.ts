import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openDatabase } from "../../memory/database.ts";
import { changeStandingOrders } from "../../memory/limits.ts";
import { useChromium } from "./open-page.ts";
import { FORMULA, MARKUP, storeTurns } from "./stored-game.ts";

const open = useChromium();

test("the page waits for a game, follows it, and keeps rivals' text as text", async () => {
  const { folder, server, page, faults, sees } = await open();
  await page.getByText("Waiting for a game").waitFor();

  const { game } = folder.start();
  storeTurns(game);
  await sees("Verdict", "Behind 2nd of 3");
  await sees("Verdict", MARKUP);
  await sees("Messages", FORMULA);
  await sees("Tickets", "1 waiting");
  expect(await page.locator("main img").count()).toBe(0);
  await page.waitForFunction(() => {
    const charts = [...document.querySelectorAll("canvas")];
    const isDrawn = (chart) =>
      chart.getContext("2d").getImageData(0, 0, chart.width, chart.height).data.some(Boolean);
    return charts.length === 3 && charts.every(isDrawn);
  });

  game.service.updateTicket(game.service.tickets[0]!, { outcome: "served" });
  game.liveState.set({ isOpen: false, connection: { isUp: true, at: Date.now() } });
  await sees("Tickets", "11 served");
  await page.getByRole("alert").getByText("Closed in service").waitFor();

  const db = openDatabase(folder.archive.path);
  changeStandingOrders(db, () => ({ limits: { maxPrice: 300 } }));
  db.close();
  game.tables.limits.put({ sinceTurn: 4, learned: { minBid: 3 }, orders: { limits: {} }, renamed: {} });
  await sees("Standing orders and limits", "prices of at most 300");
  await sees("Standing orders and limits", "bids of at least 3");
  expect(faults).toEqual([]);

  expect(await server.stop()).toBe(0);
  await page.getByRole("alert").getByText("not up to date").waitFor();
});

test("past turns, rivals and games can be browsed, and a table exported", async () => {
  const { folder, page, faults, sees } = await open();
  const memory = folder.start();
  storeTurns(memory.game);
  await sees("Verdict", "After turn 3");
  await page.getByRole("button", { name: "Previous turn" }).click();
  await sees("Plan and reality", "Settled");
  await page.getByRole("status").getByText("Turn 3 is over").waitFor();
  expect(await page.getByRole("banner").textContent()).not.toMatch(/Serving|Connected/);
  await page.getByRole("combobox", { name: "Turn", exact: true }).selectOption("1");
  await sees("Verdict", "After turn 1");
  await page.getByRole("button", { name: "Rival 3" }).click();
  await sees("Their menu", "Rival 3");

  await page.getByLabel("Export as CSV").selectOption("messages_log");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "This turn" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("messages_log-game-1-turn-1.csv");
  expect(readFileSync(await download.path(), "utf8")).toMatch(/^\uFEFFturn_id,.*\r\n1,2,.*"'=SUM/);

  memory.startNewGame();
  await page.getByText("An earlier game").waitFor();
  await page.getByRole("button", { name: "Live" }).click();
  await sees("Verdict", "No standings yet");
  await page.goBack();
  await sees("Verdict", "After turn 1");
  expect(faults).toEqual([]);
});

test("a turn that the game lacks is refused, with a way back", async () => {
  const { folder, server, page, sees } = await open();
  storeTurns(folder.start().game);
  await page.goto(`${server.url}?turn=999`);
  await page.getByRole("alert").getByText("There is no turn 999 in game 1. It has turns 1 to 4.").waitFor();
  expect(await page.getByRole("region").count()).toBe(0);
  await page.getByRole("button", { name: "Live" }).click();
  await sees("Verdict", "After turn 3");
});

test("tickets hold still under the pointer, and a selected one tells its story past the turn's end", async () => {
  const { folder, page, faults, region, sees, column } = await open({
    viewport: { width: 1440, height: 1400 },
  });
  const { game } = folder.start();
  storeTurns(game, { orders: 3 });
  const order = (words) =>
    game.service.updateTicket(game.service.addTicket("Ada", words), { outcome: "waiting" });
  await region("Tickets").locator("tbody tr").first().hover();
  order("Something warm, please");
  await sees("Tickets", "2 waiting");
  expect(await column("Tickets", 1)).toEqual(["3", "2", "1", "4"]);

  await region("Tickets").getByRole("button", { name: "Ada" }).press("Enter");
  await sees("Ticket 4", "Something warm, please");
  const call = {
    tool: "prepare_dish",
    args: {},
    isProbe: false,
    status: "refused",
    reason: "No fire",
    ms: 5,
  };
  game.tables.tool_calls.put({ turnId: 4, ticketId: 4, ...call, timestamp: Date.now() });
  game.enter(5, "speaking");
  await page.getByText("The game is in turn 5").waitFor();
  await sees("Ticket 4", "prepare_dish {} was refused after 5 ms: No fire");
  await page.keyboard.press("Escape");
  await sees("Plan and reality", "So far");

  await region("Auction").getByRole("button", { name: "Ingredient 2" }).click();
  await sees("Ingredient 2", "The plan asked for 25 units at 1 each.");
  expect(faults).toEqual([]);
});

test("the standings claim no result too early, sort from first place, and mark a closed rival", async () => {
  const { folder, page, region, sees, column } = await open();
  const memory = folder.start();
  storeTurns(memory.game, { turns: 1 });
  await sees("Standings", "Menus and bids of turn 1; no results yet");

  memory.startNewGame();
  storeTurns(memory.game);
  const snapshots = memory.game.tables.intel_restaurant_snapshots;
  snapshots.putAll(snapshots.find({ restaurantId: 3 }).map((row) => ({ ...row, isOpen: false })));
  await sees("Standings", "results of turn 3");
  await region("Standings").getByRole("button", { name: "#" }).click();
  await page.locator("[aria-sort=ascending]").waitFor();
  expect(await column("Standings", 1)).toEqual(["1", "2", "3"]);
  await page.getByRole("button", { name: "Rival 3" }).click();
  await sees("Their menu", "closed");
});

test("it fits a phone, and follows the dark theme", async () => {
  const { folder, page, region, sees } = await open({
    viewport: { width: 360, height: 740 },
    colorScheme: "dark",
    hasTouch: true,
  });
  storeTurns(folder.start().game);
  await sees("Verdict", "After turn 3");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await region("Tickets").getByRole("button", { name: "Dish 1" }).first().tap();
  await sees("Ticket 10", "Served at 410");
  await page.locator("footer").scrollIntoViewIfNeeded();
  const arrow = await page.getByRole("button", { name: "Previous turn" }).boundingBox();
  expect(arrow).toMatchObject({ y: 6, width: 44, height: 44 });

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await background();
  await page.emulateMedia({ colorScheme: "light" });
  expect(await background()).not.toBe(dark);
});

test("the demo shows a real game, says that it is over, and takes its dashboard down as it ends", async () => {
  const { server, page, faults, sees } = await open({}, [
    "demo",
    "--dashboard",
    "--turns",
    "1",
    "--speed",
    "30",
  ]);
  await sees("Verdict", "After turn 1");
  await sees("Plan and reality", "Settled");
  await page.getByRole("status").getByText("The demo is over. You can browse").waitFor();
  expect(faults).toEqual([]);
  expect(await server.stop()).toBe(0);
  await page.getByRole("status").getByText("The demo is over. This is the last").waitFor();
});
