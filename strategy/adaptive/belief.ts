import type { Catalog } from "../../game/catalog.ts";
import { type Limits, NO_LIMITS } from "../../game/limits.ts";
import type { Situation, TurnRecord } from "../strategy.ts";
import { type DemandBelief, learnDemand, likeliestModel } from "./demand/belief.ts";
import { drawScenarios, type Scenario } from "./menu/scenarios.ts";
import type { Parameters } from "./parameters.ts";
import { trusted } from "./record.ts";
import { fieldOf, type Habits, learnHabits } from "./rivals/field.ts";
import { withExpectedPace } from "./rivals/pace.ts";
import { type Threat, threatsAmong } from "./rivals/rivalry.ts";
import { type AuctionBelief, learnAuction } from "./stock/auction.ts";

export interface Belief {
  readonly parameters: Parameters;
  readonly demand: DemandBelief;
  readonly habits: Habits;
  readonly auction: AuctionBelief;
}

export function learn(
  { parameters, demand, habits, auction }: Belief,
  seen: TurnRecord,
  catalog: Catalog,
): Belief {
  const record = trusted(seen);
  return {
    parameters,
    demand: learnDemand(demand, record, catalog),
    habits: learnHabits(habits, record, catalog),
    auction: learnAuction(auction, record, catalog),
  };
}

/** What a belief makes of the coming service. */
export interface Prospects {
  readonly threats: readonly Threat[];
  readonly scenarios: readonly Scenario[];
  readonly limits: Limits;
}

export function prospectsOf({ parameters, demand, habits }: Belief, situation: Situation): Prospects {
  const field = withExpectedPace(fieldOf(habits, situation), likeliestModel(demand), situation);
  const threats = threatsAmong(field, habits, situation.balance, parameters.rivalry);
  return {
    threats,
    scenarios: drawScenarios(demand, field, threats, situation),
    limits: situation.limits ?? NO_LIMITS,
  };
}

const POINTS_FOR_A_LOST_CUSTOMER = 0.5;
/** The turns that a lost point of reputation takes to win back. */
const RECOVERY_TURNS = 2;
const LEAST_HARM = 0.1;

/** What a lost customer costs in later orders, as a share of one sale. */
export function harmOf({ demand }: Belief, reputation: number, orders: number): number {
  const perPoint = Math.max(0, likeliestModel(demand).effect("reputation")) / (Math.max(0, reputation) + 25);
  return Math.min(1, LEAST_HARM + perPoint * POINTS_FOR_A_LOST_CUSTOMER * RECOVERY_TURNS * orders);
}
