import { guarded, openStrategy } from "../../tournament/series.ts";
import { replayTurn, type TurnEstimate, type TurnInput } from "./turn.ts";

export interface TurnJob extends TurnInput {
  readonly strategies: readonly [string, string];
}

export default async function runTurn({ strategies, ...input }: TurnJob): Promise<TurnEstimate> {
  const players = [await openStrategy(strategies[0]), await openStrategy(strategies[1])] as const;
  return guarded(input.records.length, strategies, () => replayTurn(players, input));
}
