import { join } from "node:path";
import { z } from "zod";
import { adaptive } from "../../strategy/adaptive/adaptive.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import { generateRecipes } from "../arena/recipes/generate.ts";
import { readJson, refuse, writeJson } from "../files.ts";
import { readRecording } from "../replay/recording.ts";
import { type Replay, replayRecording } from "../replay/replay.ts";
import { recordTo } from "../replay/write.ts";
import { playVirtualGame } from "../virtual/game.ts";

const [RECORDING, BASELINE] = ["recording.jsonl.br", "baseline.json"];

/** Small, but with free wording, unsafe orders, hostile messages, the market and failing calls. */
const GAME = {
  seed: "gate",
  turns: 3,
  rivals: 8,
  switches: { freeWording: 0.3, unsafeOrders: 0.05, hostileMessages: 6 },
  faults: { serverError: 0.02, lostReply: 0.02 },
};
const RECIPES = 40;

/** What each turn came to. A renewal shows in review as a change to these figures. */
const Figures = z.object({ turn: z.int(), cost: z.int(), dishes: z.int(), orders: z.int(), served: z.int() });
const Baseline = z.array(Figures.extend({ recordedMargin: z.number().nullable() })).min(1);

function replayIn(folder: string, strategy: Strategy): Promise<Replay> {
  return replayRecording(readRecording(join(folder, RECORDING), refuse), async () => strategy);
}

/** Any change of decision fails, since a recording cannot show that another choice would have done as well. */
export async function checkGate(
  folder: string,
  strategy: Strategy = adaptive,
): Promise<{ replay: Replay; failures: string[] }> {
  const replay = await replayIn(folder, strategy);
  const failures = readJson(join(folder, BASELINE), Baseline).flatMap((saved) => {
    const now = replay.turns.find(({ turn }) => turn === saved.turn);
    return Figures.keyof()
      .options.filter((name) => now?.[name] !== saved[name])
      .map((name) => `turn ${saved.turn}: ${name} is ${now?.[name] ?? "missing"}, and was ${saved[name]}`);
  });
  if (replay.differences > 0) failures.push(`${replay.differences} decisions differ from the recording`);
  return { replay, failures };
}

/** Plays the gate's game with today's code, and saves its recording and its figures in `folder`. */
export async function renewGate(folder: string): Promise<void> {
  await recordTo(join(folder, RECORDING), (recording) =>
    playVirtualGame({
      strategy: adaptive,
      arena: { ...GAME, recipes: generateRecipes(RECIPES) },
      flags: { marketSelling: true, proactiveOutreach: true },
      rig: (options) => ({ ...options, recording }),
    }),
  );
  const { turns } = await replayIn(folder, adaptive);
  const baseline = Baseline.parse(
    turns.map((turn) => ({ ...turn, recordedMargin: turn.observed?.margin ?? null })),
  );
  writeJson(join(folder, BASELINE), baseline);
}
