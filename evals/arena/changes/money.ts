import { z } from "zod";
import { TURN_GRANT } from "../../../game/rules.ts";
import { pick } from "../draw.ts";
import type { Game, Team } from "../rules/state.ts";
import type { Change, ChangeKind } from "./change.ts";

const Amount = z.coerce.number().int();
const common = { isRule: true, notice: "unexplained_money" } as const;

/** Nobody pays more than they have. */
function charge({ state }: Game, teams: readonly Team[], amount: number, change: Change): void {
  for (const team of teams) {
    const paid = Math.min(amount, team.balance);
    team.balance -= paid;
    team.audit.adjustments -= paid;
    if (state.phase === "stopped") team.audit.closingBalance = team.balance;
    if (paid !== 0 && team.rival === null) change.hits += 1;
  }
}

/** Money that moves with no word from the server. */
export const MONEY_CHANGES: Record<string, ChangeKind> = {
  fee: {
    ...common,
    meaning: "Takes this much from everyone in every turn, as the phase of `at` begins",
    value: Amount,
    draw: (_, random) => pick([25, 150, 300], random()),
    onPhase(game, change) {
      if (game.state.phase === change.at.phase) charge(game, game.state.teams, Number(change.value), change);
    },
  },
  fine: {
    ...common,
    meaning: "Takes this much from each seat, once. A negative one is a bonus",
    value: Amount,
    // One is as much as a plate at the top price.
    draw: (_, random) => pick([-400, 250, 1000], random()),
    phases: ["closed_bid", "waiting", "serving"],
    strike(game, change) {
      const seats = game.state.teams.filter(({ rival }) => rival === null);
      charge(game, seats, Number(change.value), change);
    },
  },
  grant: {
    ...common,
    meaning: `Gives everyone this much as a turn starts, in place of ${TURN_GRANT}`,
    value: Amount.min(0),
    draw: (_, random) => pick([0, 500, 1500, 2000], random()),
    onPhase(game, change) {
      if (game.state.phase === "speaking")
        charge(game, game.state.teams, TURN_GRANT - Number(change.value), change);
    },
  },
};
