import { readFileSync } from "node:fs";
import type { Browser, BrowserContextOptions } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchChromium, runDashboard } from "./browser.ts";
import { createFolder, FORMULA, MARKUP, storeTurns } from "./stored-game.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

async function open(options: BrowserContextOptions = {}, command?: string[]) {
  const folder = createFolder();
  const server = await runDashboard(folder.dir, command);
  const page = await browser.newPage(options);
  onTestFinished(async () => {
    await page.close();
    await server.stop();
    folder.remove();
  });
  page.setDefaultTimeout(90_000);
  // A breach of the content security policy is a console error too.
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(server.url) || faults.push(request.url()));
  await page.goto(server.url);
  const sees = (region: string, text: string | RegExp) =>
    page.getByRole("region", { name: region, exact: true }).getByText(text).first().waitFor();
  return { folder, server, page, faults, sees };
}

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

test("it fits a phone, and follows the dark theme", async () => {
  const { folder, page, sees } = await open({ viewport: { width: 360, height: 740 }, colorScheme: "dark" });
  storeTurns(folder.start().game);
  await sees("Verdict", "After turn 3");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await background();
  await page.emulateMedia({ colorScheme: "light" });
  expect(await background()).not.toBe(dark);
});

test("the demo shows a real game, and takes its dashboard down as it ends", async () => {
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
  expect(faults).toEqual([]);
  expect(await server.stop()).toBe(0);
  await page.getByRole("alert").getByText("not up to date").waitFor();
});
