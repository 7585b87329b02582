import { resolve } from "node:path";
import { expect, onTestFinished } from "vitest";
import { serveArena } from "../../evals/arena/server/serve.ts";
import { UNHURRIED } from "../../evals/arena/testing/play.ts";
import { settingsFor } from "./run.ts";

const SAMPLE_ORDERS = resolve(import.meta.dirname, "../../evals/orders/sample.jsonl");
const BAR = /^[=-]{30} \d+/m;
const SHORT_TOURNAMENT = "eval tournament --games 2 --turns 1 --only --strategy adaptive";

async function onArena() {
  // The auction opens soon, and stays open.
  const arena = await serveArena({ speed: 10, phaseMs: { ...UNHURRIED, speaking: 10_000 } });
  onTestFinished(arena.close);
  return settingsFor(arena);
}

/**
 * What a person does with each command, in a folder whose `data` holds one played turn.
 *
 * - `before` is another command, which runs first.
 * - `shows` is on the screen before the command ends, or before Ctrl-C where `ctrlC` is set.
 * - `ctrlC` is what the screen shows after it.
 * - `code` is the exit code: 0 unless it is given, and 130 when the signal itself ends the process.
 */
export const TERMINAL_CASES = {
  demo: [
    { args: "--turns 1 --speed 40", shows: /^Turn {2}1 {2}served .* balance +[\d,]+$[\s\S]*▶ Opuscoli/m },
    { args: "--speed 5", shows: /^[=-]{30} turn 1: \w+$/m, ctrlC: /▶ Opuscoli/ },
    {
      args: "--dashboard",
      shows: /http:\/\/127[\s\S]*turn 1/,
      ctrlC: /▶ Opuscoli/,
      // The page's process ends with the demo.
      after: (text) => expect(fetch(/http:\S+/.exec(text)[0])).rejects.toThrow(),
    },
  ],
  play: [
    {
      env: onArena,
      shows: /^\[\d\d:\d\d:\d\d\] INFO: placed the bids/m,
      ctrlC: /INFO: stopped$/,
      isColoured: true,
    },
    { shows: /^error: GAME_URL, GAME_API_KEY, RESTAURANT_ID not set/, code: 1 },
  ],
  arena: [{ args: "--port 0", shows: /^GAME_API_KEY=/m, ctrlC: /Restaurant +│ Balance/ }],
  dashboard: [
    {
      args: "--port 0",
      shows: /http:\/\/127\S+/,
      async meanwhile(text) {
        expect((await fetch(`${/http:\S+/.exec(text)[0]}/main.js`)).status).toBe(200);
      },
      ctrlC: /./,
    },
  ],
  doctor: [
    { env: onArena, shows: /^ok +tools/m, isColoured: true },
    { shows: /^fail +settings .*\n {18}\S/m, code: 1, isColoured: true },
  ],
  health: [{ shows: /^No player is running/, code: 1 }],
  mcp: [{ type: '{"jsonrpc":"2.0","id":1,"method":"ping"}\n', shows: /"result"/, ctrlC: /./, code: 130 }],
  explain: [{ shows: /^Game 1/ }, { args: "--turn 1", shows: /^The plan$/m }],
  set: [{ args: "max-price 400", shows: /max-price +400/ }],
  "eval orders": [{ args: [SAMPLE_ORDERS], shows: /^Accuracy +100/m }],
  "eval roles": [{ shows: /^Model-labelled cases[\s\S]*│ patron/ }],
  "eval case": [{ args: "data --turn 1 --to cases", shows: /^Wrote cases.turn-1/ }],
  "eval gate": [{ shows: /^The gate passes/m }],
  "eval forecast": [{ args: "data", shows: /^The learner's 90% ranges held/m }],
  "eval replay": [{ args: "data", shows: /No differences/ }],
  "eval tournament": [
    { args: "--games 2 --turns 2", shows: /^Simulated games: 2[\s\S]*│ adaptive/m },
    { args: "--games 1000", shows: BAR, ctrlC: /^Interrupted/m, code: 130 },
  ],
  "eval compare": [
    { args: "classic adaptive --turns 2", shows: /^adaptive is better than classic/m },
    { args: "classic adaptive --on data", shows: /^These are estimates/m },
  ],
  "eval tune": [
    { args: "--games 1000", shows: /^[=-]{30} \d+\/1078 games/, ctrlC: /never\s+confirmed/, code: 130 },
  ],
  "eval results": [{ before: SHORT_TOURNAMENT, shows: /^1\. tournament/ }],
  "eval repeat": [
    { before: SHORT_TOURNAMENT, args: "1", shows: /^This is the same as result 1/m },
    { args: "999", shows: /^error: There is no result 999/, code: 1 },
  ],
  "eval faults": [
    { args: "--seeds 1 --profile target", shows: /^1 of 1 target games kept/m },
    {
      args: "--seeds 1000 --profile target --log",
      shows: /INFO: placed the bids/,
      ctrlC: /./,
      code: 130,
      isColoured: true,
    },
    { args: "--seeds 1000", shows: BAR, ctrlC: /./, code: 130 },
  ],
};
