import { afterAll, beforeAll, onTestFinished } from "vitest";
import { launchChromium, runDashboard } from "./browser.ts";
import { createFolder } from "./stored-game.ts";

/** One Chromium for a test file. Each `open` gives a page on a dashboard of its own, over an empty folder. */
export function useChromium() {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async function open(options = {}, command = undefined) {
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
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(server.url) || faults.push(request.url()));
    await page.goto(server.url);
    const region = (name) => page.getByRole("region", { name, exact: true });
    const sees = (name, text) => region(name).getByText(text).first().waitFor();
    const column = (name, number) => region(name).locator(`tbody td:nth-child(${number})`).allTextContents();
    return { folder, server, page, faults, region, sees, column };
  };
}
