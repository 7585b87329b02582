import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { eventually, scratchFolder, start } from "../testing/run.ts";

const example = (name) => resolve(import.meta.dirname, "../../examples", name);
const RECORDING = resolve(import.meta.dirname, "../../evals/gate/recording.jsonl.br");
const evalIn = (folder, ...args) => start(["eval", ...args], {}, folder).done;

it("gives a verdict and an exit code, keeps it, and repeats it on any number of workers", async () => {
  const folder = scratchFolder();
  const pricedAt = (price) =>
    writeFileSync(
      join(folder, "mine.mjs"),
      `import flat from "${example("flat-price.mjs")}";
      export default { ...flat, prior: (catalog, values) => flat.prior(catalog, { ...values, price: ${price} }) };`,
    );
  pricedAt(100);
  const args = ["compare", example("flat-price.mjs"), "mine.mjs", "--turns", "2", "--fail-on", "worse"];
  const { code, stdout } = await evalIn(folder, ...args, "--json", "--workers", "2");
  const { verdict, difference, sources, sentence } = JSON.parse(stdout);
  expect([code, verdict]).toEqual([1, "worse"]);
  expect(difference.low < difference.mid && difference.mid < difference.high).toBe(true);
  expect(sources.prices < 0 && sources.customers > 0).toBe(true);

  expect(JSON.parse((await evalIn(folder, "results", "--json")).stdout)).toMatchObject([
    { id: 1, headline: sentence, options: { seed: 1, turns: 2 }, code: { version: expect.any(String) } },
  ]);
  expect((await evalIn(folder, "repeat", "1", "--workers", "1")).stdout).toMatch(
    /This is the same as result 1.\n$/,
  );
  pricedAt(400);
  expect((await evalIn(folder, "repeat", "1")).stdout).toMatch(
    /earned the same.*differs from result 1.*Changed since then: mine.mjs/s,
  );
});

it("estimates a recorded turn, and says that it is an estimate", async () => {
  const args = ["compare", "adaptive", example("cheaper.mjs"), "--on", RECORDING, "--turn", "2", "--json"];
  const { isEstimate, sentence, turns, sources } = JSON.parse(
    (await evalIn(scratchFolder(), ...args)).stdout,
  );
  expect([isEstimate, turns.map(({ turn }) => turn)]).toEqual([true, [2]]);
  expect(sentence).toMatch(/in recorded turn 2: it would have earned an estimated/);
  expect(turns[0].observed).toSatisfy(
    (profit) => turns[0].a.low / 2 < profit && profit < 2 * turns[0].a.high,
  );
  expect(sources.prices).toBeLessThan(0);
});

it("tunes a poor default, and confirms the winner on games that the search never saw", async () => {
  const args = [
    "tune",
    example("flat-price.mjs"),
    "--parameter",
    "price",
    "--turns",
    "2",
    "--games",
    "24",
    "--json",
  ];
  const { isConfirmed, values, settings } = JSON.parse((await evalIn(scratchFolder(), ...args)).stdout);
  expect([isConfirmed, settings.confirmSeed]).toEqual([true, 25]);
  expect(values.price).toBeGreaterThan(600);
});

it("prints and keeps the games that were done when Ctrl-C came", async () => {
  const folder = scratchFolder();
  writeFileSync(
    join(folder, "slow.mjs"),
    `import { writeSync } from "node:fs";
    let games = 0;
    export default { plan() { if (++games > 3) for (writeSync(2, "stuck"); ; ); return { menu: [], bids: [] }; } };`,
  );
  const args = ["eval", "tournament", "--only", "--strategy", "slow.mjs", "--turns", "1", "--workers", "1"];
  const { child, output, done } = start(args, {}, folder);
  await eventually(() => expect(output.stderr).toMatch(/stuck/));
  child.kill("SIGINT");
  expect(await done).toMatchObject({
    code: 130,
    stdout: expect.stringMatching(/Kept as result 1.*Simulated games: 3,/s),
  });
});
