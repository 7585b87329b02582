import { type Play, playGame } from "./play.ts";
import { fixtureOf, guarded, openStrategy, type Series } from "./series.ts";

export interface GameJob {
  readonly series: Series;
  readonly index: number;
  readonly strategy: string;
}

export interface Played extends Omit<Play, "fields"> {
  readonly family: string;
}

export default async function runGame({ series, index, strategy }: GameJob): Promise<Played> {
  const [player, fixture] = [await openStrategy(strategy), await fixtureOf(series, index)];
  const { result, turns } = await guarded(fixture.turns, [strategy, ...series.rivals], () =>
    playGame(player, fixture, series.market),
  );
  return { family: fixture.world.family, result, turns };
}
