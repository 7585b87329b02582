import { execSync } from "node:child_process";
import { median, range } from "es-toolkit";
import { launchChromium, runDashboard } from "./browser.ts";
import { createFolder, storeTurns } from "./stored-game.ts";

// Times the page from navigation to its first drawn chart, with an empty cache, on the largest likely game.
const folder = createFolder();
process.once("exit", folder.remove);
const { game } = folder.start();
game.tables.atomically(() => storeTurns(game, { turns: 200, restaurants: 25, dishes: 287, orders: 100 }));
const [server, browser] = [await runDashboard(folder.dir), await launchChromium()];
const loads = [];
for (const _ of range(7)) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(server.url, { waitUntil: "commit" });
  const drawn = await page.waitForFunction(
    () => document.querySelector("canvas[width]") && performance.now(),
  );
  loads.push(Math.round(await drawn.jsonValue()));
  await page.close();
}
console.log(`200 turns: a median of ${median(loads)} ms (${loads.join(", ")})`);
await browser.close();
await server.stop();

// And `opuscoli explain` on the same game, start-up included.
for (const question of ["--turn 150", "--turn 150 --customer img", "--turn 150 --ingredient 61", ""]) {
  const start = performance.now();
  execSync(`node dist/bin/opuscoli.js explain ${question}`, {
    env: { ...process.env, OPUSCOLI_DATA_DIR: folder.dir },
  });
  console.log(`explain ${question}: ${Math.round(performance.now() - start)} ms`);
}
