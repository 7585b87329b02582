import { TURN_GRANT } from "../../game/rules.ts";
import type { Game, Team } from "../arena/rules/state.ts";

/** Notes what a seat's audits do not: when the player was away, what rivals held, and how many games there were. */
export interface Witness {
  /** Call it as the player first starts. */
  watch(game: Game): void;
  /** Call it at each event, and at each try to open the stream. */
  look(isMissed: boolean): void;
  /** Whether the player may have missed something of the turn, or of its end. */
  wasAway(turn: number): boolean;
  /** Whether a restaurant that showed this balance had already paid for the turn's auction. */
  isAfterAuction(turn: number, restaurantId: number, balance: number): boolean;
  games(): number;
}

export function createWitness(): Witness {
  let game: Game | undefined;
  let teams: readonly Team[] = [];
  let games = 0;
  const away = new Set<number>();
  const afterAuction = new Set<string>();

  function look(isMissed: boolean): void {
    if (!game) return;
    const { turn, phase } = game.state;
    if (game.state.teams !== teams) {
      ({ teams } = game.state);
      games += 1;
      afterAuction.clear();
      away.clear();
      if (turn >= game.state.setup.firstTurn) away.add(turn);
      for (const { turn: earlier } of teams.flatMap(({ pastAudits }) => pastAudits)) away.add(earlier);
    }
    if (isMissed) away.add(turn).add(phase === "speaking" ? turn - 1 : turn);
    if (phase !== "waiting") return;
    for (const { id, balance, audit } of teams)
      if (audit.auctionSpend > 0 && balance !== audit.openingBalance + TURN_GRANT)
        afterAuction.add(`${turn}/${id}/${balance}`);
  }

  return {
    watch(watched) {
      game = watched;
      look(false);
    },
    look,
    wasAway: (turn) => away.has(turn),
    isAfterAuction: (turn, restaurantId, balance) => afterAuction.has(`${turn}/${restaurantId}/${balance}`),
    games: () => games,
  };
}
