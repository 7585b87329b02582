import { countBy, groupBy, sortBy, uniq, uniqBy } from "es-toolkit";
import type { Decision, Result } from "../../graph/recording/format.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import { type Chosen, compare, type Difference, tally } from "./diff.ts";
import { only, type Stretch } from "./recording.ts";
import { type ReplayOptions, rerun } from "./rerun.ts";

/** What the recording can no longer show, once a decision of that kind differs. */
const UNOBSERVED: Partial<Record<Decision["kind"], readonly string[]>> = {
  bids: ["the stock won", "the margin"],
  menu: ["the orders", "the margin"],
  door: ["the orders", "the margin"],
  order: ["the plates", "the margin"],
  cook: ["the plates", "the margin"],
  serve: ["the payments", "the margin"],
  trade: ["the trades", "the margin"],
  message: ["the rivals' replies"],
  call: ["the margin"],
};

/** What a user brings to a replay: a strategy, by the name that a recording gives, and any extensions. */
export interface UserCode extends ReplayOptions {
  strategyFor(recorded: string): Promise<Strategy>;
}

export interface TurnReplay {
  readonly game: number;
  readonly turn: number;
  /** What the replay decided. */
  readonly cost: number;
  readonly dishes: number;
  readonly orders: number;
  readonly served: number;
  readonly verdicts: Record<string, number>;
  /** How the recorded turn ended, if its books closed. */
  readonly observed: Pick<Result, "margin" | "dishesServed"> | null;
  /** Outcomes that belong to the recorded decisions, and say nothing of the replayed ones. */
  readonly notObserved: string[];
  readonly differences: Difference[];
}

export interface Replay {
  readonly source: "recording";
  readonly restaurantId: number;
  readonly strategy: { readonly recorded: string; readonly replayed: string };
  readonly runs: number;
  readonly decisions: number;
  readonly differences: number;
  readonly turns: TurnReplay[];
}

/** `strategyFor` gets the name of the strategy that was recorded. */
export async function replayRecording(
  stretches: readonly Stretch[],
  strategyFor: (recorded: string) => Promise<Strategy>,
  options: ReplayOptions = {},
): Promise<Replay> {
  const turns: TurnReplay[] = [];
  const names = { recorded: new Set<string>(), replayed: new Set<string>() };
  let [runs, decisions] = [0, 0];
  let stoppedAt = Infinity;
  function goesOn(at: number): boolean {
    if (options.goesOn?.(at) === false) stoppedAt = Math.min(stoppedAt, at);
    return stoppedAt === Infinity;
  }
  for (const game of gamesIn(stretches)) {
    if (stoppedAt < Infinity) break;
    const replayed: Decision[] = [];
    for (const stretch of game) {
      const strategy = await strategyFor(stretch.header.strategy);
      names.recorded.add(stretch.header.strategy);
      names.replayed.add(strategy.name);
      for (const decision of await rerun(stretch, strategy, { ...options, goesOn })) replayed.push(decision);
    }
    const ends = game.flatMap(({ entries }) =>
      only(entries, "run").flatMap(({ at, end }) => (at < stoppedAt && end) || []),
    );
    const [then, now] = [tally(ends.flatMap((end) => end.decisions)), tally(replayed)];
    turns.push(
      ...byTurn(
        [...now.values()],
        compare(then, now),
        ends.flatMap(({ results }) => results),
      ),
    );
    runs += ends.length;
    decisions += then.size;
  }
  return {
    source: "recording",
    restaurantId: stretches[0]?.header.restaurantId ?? 0,
    strategy: { recorded: [...names.recorded].join(", "), replayed: [...names.replayed].join(", ") },
    runs,
    decisions,
    differences: turns.flatMap(({ differences }) => differences).length,
    turns,
  };
}

/** A restart goes on with the same game. Anything else, such as a second demo, is reported apart. */
function gamesIn(stretches: readonly Stretch[]): Stretch[][] {
  const games: Stretch[][] = [];
  let reached: number | null | undefined;
  for (const stretch of stretches) {
    const turns = only(stretch.entries, "run").map(({ turn }) => turn);
    if (turns[0] && turns[0] === reached) games.at(-1)?.push(stretch);
    else games.push([stretch]);
    reached = turns.at(-1);
  }
  return games;
}

function byTurn(chosen: Chosen[], differences: Difference[], results: Result[]): TurnReplay[] {
  const keyOf = ({ game, turn }: Pick<Chosen, "game" | "turn">): string => `${game}/${turn}`;
  const [chosenIn, differencesIn] = [groupBy(chosen, keyOf), groupBy(differences, keyOf)];
  return sortBy(uniqBy([...chosen, ...differences], keyOf), ["game", "turn"]).map(({ game, turn }) => {
    const key = keyOf({ game, turn });
    const of = (kind: Chosen["kind"]): Chosen[] => (chosenIn[key] ?? []).filter((one) => one.kind === kind);
    const changed = differencesIn[key] ?? [];
    const result = results.findLast((one) => one.game === game && one.turnId === turn);
    return {
      game,
      turn,
      cost: Number.parseInt(of("plan").find(({ subject }) => subject === "cost")?.choice ?? "0", 10),
      dishes: of("menu").length,
      orders: of("order").length,
      served: of("serve").length,
      verdicts: countBy(of("verdict"), ({ choice }) => choice),
      observed: result ? { margin: result.margin, dishesServed: result.dishesServed } : null,
      notObserved: uniq(changed.flatMap(({ kind }) => UNOBSERVED[kind] ?? [])),
      differences: changed,
    };
  });
}
