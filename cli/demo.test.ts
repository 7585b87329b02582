import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { run, scratchFolder } from "./testing/run.ts";

it("plays to the standings, whatever game is set, and writes nothing to its folder", async () => {
  const folder = scratchFolder();
  const { code, stdout } = await run(
    ["demo", "--turns", "1", "--speed", "30"],
    { GAME_URL: "nonsense" },
    folder,
  );
  expect(stdout).toMatch(/^Turn {2}1 {2}served .* balance +[\d,]+$/m);
  expect(stdout).toMatch(/▶ Opuscoli/);
  expect({ code, files: readdirSync(folder) }).toEqual({ code: 0, files: [] });
});
