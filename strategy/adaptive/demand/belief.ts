import { maxBy, sumBy, uniqBy, without } from "es-toolkit";
import type { Catalog } from "../../../game/catalog.ts";
import type { TurnRecord } from "../../strategy.ts";
import { type Earner, learnBlanks, withNewEarners } from "./earners.ts";
import { type Evidence, evidenceOf, readCrowd } from "./evidence.ts";
import { fit, type Point, pointAt } from "./fit.ts";
import { drift, extend, fade, type Gaussian, renew } from "./gaussian.ts";
import { AT, createModel, type Model, SHARED_SIZE, SLOPES } from "./model.ts";
import { KINDS, type Kind, WIDE_KIND } from "./priors.ts";
import { CROWD, learnSwings, type Swing, UNKNOWN_SWINGS, usualSwing } from "./swing.ts";

type Change = "the size of the crowd" | "the customers' budget" | "the customers' tastes";

/** One account of the game so far. */
interface Hypothesis {
  readonly kind: Kind;
  readonly gaussian: Gaussian;
  readonly weight: number;
  /** What it says changed in the last turn seen. */
  readonly change: Change | null;
}

/** What we believe about customers. Its size is bounded. */
export interface DemandBelief {
  /** The kinds of world that it allows. */
  readonly kinds: readonly Kind[];
  /** The likeliest first. */
  readonly hypotheses: readonly Hypothesis[];
  readonly swings: readonly Swing[];
  /** The latest turns, oldest first, from which the swing is read. */
  readonly recent: readonly Evidence[];
  readonly earners: readonly Earner[];
  readonly turnsSeen: number;
}

const freshFrom = (kind: Kind): Hypothesis => ({
  kind,
  gaussian: kind.prior,
  weight: kind.chance,
  change: null,
});

export function demandBefore(kinds: readonly Kind[]): DemandBelief {
  return {
    kinds,
    hypotheses: kinds.map(freshFrom),
    swings: UNKNOWN_SWINGS,
    recent: [],
    earners: [],
    turnsSeen: 0,
  };
}

export const UNKNOWN_DEMAND = demandBefore(KINDS);

const KEPT_EACH_TURN = 0.97;
const RECENT_TURNS = 12;
/** How far one rival's share of paid orders strays from the others'. */
const RIVAL_SPREAD = 0.9;
const CHANGE_CHANCES = { budget: 0.015, tastes: 0.01 };
/** The best of each kind is kept down to this share of the best of all, since a new price may prove it right. */
const UNLIKELY_KIND = 0.002;
const UNLIKELY = 0.05;
const MOST_OF_ANY_KIND = 3;

/**
 * Never dropped. A narrow kind can win a turn by luck, and then choose prices that never prove it wrong,
 * such as a high one where it takes an empty restaurant for a small crowd.
 */
const isLastResort = ({ kind, change }: Pick<Hypothesis, "kind" | "change">): boolean =>
  kind === WIDE_KIND && change === null;

export function withEarners(belief: DemandBelief, record: TurnRecord): DemandBelief {
  return { ...belief, earners: withNewEarners(belief.earners, record) };
}

export const grown = (gaussian: Gaussian, { earners }: DemandBelief): Gaussian =>
  extend(gaussian, SHARED_SIZE + earners.length, RIVAL_SPREAD);

/** A hypothesis as the next turn finds it. */
function aged({ kind, gaussian }: Hypothesis, belief: DemandBelief): Gaussian {
  const faded = fade(grown(gaussian, belief), grown(kind.prior, belief), KEPT_EACH_TURN);
  return renew(drift(faded, [AT.crowd], CROWD.drift), AT.surge, usualSwing(belief.swings));
}

/** Fits the turn under each hypothesis and each sudden change. A weight is a log here. */
function explain(evidence: Evidence, belief: DemandBelief): Hypothesis[] {
  const fitted: Hypothesis[] = [];
  const best = (): number => Math.max(...fitted.map(({ weight }) => weight));
  function consider({ kind, gaussian, weight, change }: Hypothesis, start?: Point): Point {
    const from = start ?? pointAt(gaussian.mean, evidence, kind.priceSeen);
    const worthwhile = isLastResort({ kind, change }) ? -Infinity : best() + Math.log(UNLIKELY_KIND / weight);
    const { posterior, point, logEvidence } = fit(gaussian, from, worthwhile);
    const score = Math.log(weight) + logEvidence;
    if (Number.isFinite(score)) fitted.push({ kind, gaussian: posterior, weight: score, change });
    return point;
  }

  const [likeliest] = belief.hypotheses.map((old) => {
    const now = { ...old, gaussian: aged(old, belief), change: null };
    return { now, point: consider(now) };
  });
  if (!likeliest || belief.turnsSeen === 0) return fitted;

  const { now, point } = likeliest;
  const changed = (change: Change, gaussian: Gaussian, chance: number): Point =>
    consider({ kind: now.kind, gaussian, weight: now.weight * chance, change }, point);
  const restart = (kind: Kind, chance: number): Point => {
    const gaussian = aged(freshFrom(kind), belief);
    const start = kind.priceSeen === now.kind.priceSeen ? point : undefined;
    return consider({ kind, gaussian, weight: chance, change: "the customers' tastes" }, start);
  };
  changed("the size of the crowd", drift(now.gaussian, [AT.crowd], CROWD.jump), CROWD.jumpChance);
  changed(
    "the customers' budget",
    drift(drift(now.gaussian, [AT.crowd], 0.5), SLOPES, 0.9),
    CHANGE_CHANCES.budget,
  );
  restart(WIDE_KIND, CHANGE_CHANCES.tastes / 2);
  // Starting again under every kind is dear, so it waits for a turn that no old hypothesis foresaw.
  if (maxBy(fitted, ({ weight }) => weight)?.change)
    for (const kind of without(belief.kinds, WIDE_KIND)) restart(kind, kind.chance * CHANGE_CHANCES.tastes);
  return fitted;
}

export function learnDemand(before: DemandBelief, record: TurnRecord, catalog: Catalog): DemandBelief {
  const belief = withEarners(before, record);
  const evidence = evidenceOf(record, catalog, belief.earners);
  if (evidence.counts.length === 0) return before;
  const ranked = explain(evidence, belief).sort((a, b) => b.weight - a.weight);
  const [best] = ranked;
  if (!best) return before;

  const weighed = ranked.map((one) => ({ ...one, weight: Math.exp(one.weight - best.weight) }));
  const bestOfKinds = uniqBy(weighed, ({ kind }) => kind);
  const lastResort = weighed.find(isLastResort);
  const kept = weighed.flatMap((one, rank) => {
    if (one === lastResort) return { ...one, weight: Math.max(UNLIKELY_KIND, one.weight) };
    const isLikely = bestOfKinds.includes(one)
      ? one.weight > UNLIKELY_KIND
      : one.weight > UNLIKELY && rank < MOST_OF_ANY_KIND;
    return isLikely ? one : [];
  });
  const total = sumBy(kept, ({ weight }) => weight);
  const recent = [...belief.recent, evidence].slice(-RECENT_TURNS);
  const usual = best.gaussian.mean.with(AT.surge, 0);
  const readings = recent.flatMap((turn) => readCrowd(turn, usual, best.kind.priceSeen) ?? []);
  return {
    kinds: belief.kinds,
    hypotheses: kept.map((one) => ({ ...one, weight: one.weight / total })),
    swings: learnSwings(readings, (best.kind.prior.mean[AT.crowd] as number) - (usual[AT.crowd] as number)),
    recent,
    earners: learnBlanks(belief.earners, record),
    turnsSeen: belief.turnsSeen + 1,
  };
}

export function likeliestModel({ hypotheses }: DemandBelief): Model {
  const { gaussian, kind } = hypotheses[0] as Hypothesis;
  return createModel(gaussian.mean.with(AT.surge, 0), kind.priceSeen);
}
