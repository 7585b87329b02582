import { fixtureOf, guarded, openStrategy, type Series } from "./series.ts";
import { type Match, playMatch } from "./tournament.ts";

export interface MatchJob {
  readonly series: Series;
  readonly index: number;
  readonly entrants: readonly string[];
  readonly together: boolean;
}

export default async function runMatch({ series, index, entrants, together }: MatchJob): Promise<Match> {
  const strategies = await Promise.all(entrants.map(openStrategy));
  const fixture = await fixtureOf(series, index);
  const play = (): Match => playMatch(strategies, fixture, { market: series.market, together });
  return guarded(fixture.turns, [...entrants, ...series.rivals], play);
}
