import { STARTING_BALANCE, TURN_GRANT } from "../../../game/rules.ts";
import type { Audit } from "./audit.ts";
import type { Game } from "./state.ts";
import { teamOf } from "./table.ts";

export interface Standing {
  readonly place: number;
  readonly id: number;
  readonly name: string;
  readonly isSeat: boolean;
  readonly balance: number;
  readonly profit: number;
  readonly reputation: number;
}

/** The turn under way included. */
export function turnsPlayed({ state }: Game): number {
  return state.turn - state.setup.firstTurn + 1 - state.skipped;
}

/** One for each turn so far. The last is complete once its turn has stopped. */
export function auditsOf(game: Game, seat: number): Audit[] {
  const { pastAudits, audit } = teamOf(game, seat);
  return [...pastAudits, audit].filter(({ turn }) => turn >= game.state.setup.firstTurn);
}

export function standings(game: Game): Standing[] {
  const granted = STARTING_BALANCE + TURN_GRANT * turnsPlayed(game);
  return game.state.teams
    .toSorted((a, b) => b.balance - a.balance)
    .map(({ id, name, rival, balance, reputation }, index) => ({
      place: index + 1,
      id,
      name,
      isSeat: rival === null,
      balance,
      profit: balance - granted,
      reputation: Math.round(reputation),
    }));
}
