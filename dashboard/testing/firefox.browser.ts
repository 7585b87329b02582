import { launch } from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { findBrowser, runDashboard } from "./browser.ts";
import { createFolder, storeTurns } from "./stored-game.ts";

// Playwright drives only its own build of Firefox, and Puppeteer any.
test("in Firefox the page draws, follows the game and tells a ticket's story", async () => {
  const folder = createFolder();
  const { game } = folder.start();
  storeTurns(game);
  const server = await runDashboard(folder.dir);
  const executablePath = findBrowser("FIREFOX", "firefox-esr", "firefox");
  const browser = await launch({ browser: "firefox", executablePath, timeout: 90_000 });
  onTestFinished(async () => {
    await browser.close();
    await server.stop();
    folder.remove();
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const sees = (region, text) =>
    page.waitForFunction(
      (selector, words) => document.querySelector(selector)?.textContent.includes(words),
      {},
      `[aria-label="${region}"]`,
      text,
    );

  await page.goto(server.url);
  await sees("Verdict", "Behind 2nd of 3");
  await page.waitForFunction(() => document.querySelectorAll("canvas[width]").length === 3);
  game.service.updateTicket(game.service.tickets[0], { outcome: "served" });
  await sees("Tickets", "11 served");
  await page.click('[aria-label="Tickets"] tbody tr:nth-child(2) td:first-child');
  await sees("Ticket 10", "Served at 410");
  expect(faults).toEqual([]);
});
