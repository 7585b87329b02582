import { sumBy, union, uniqBy } from "es-toolkit";
import type { Catalog } from "../../game/catalog.ts";
import type { Random } from "../../game/random.ts";
import type { TurnRecord } from "../strategy.ts";
import { evidenceOf, showsOnlyRevenue } from "./evidence.ts";
import { fit } from "./fit.ts";
import { drawPairs, drift, extend, fade, type Gaussian, recentre, type Vector } from "./gaussian.ts";
import { AT, createModel, type Model, RIVAL_SPREAD, SHAPES, SHARED_SIZE, SLOPES } from "./model.ts";

/** One account of the game so far. */
interface Story {
  /** The prior of its shape, which it fades towards. */
  readonly prior: Gaussian;
  readonly gaussian: Gaussian;
  readonly weight: number;
  /** What it says happened in the last turn seen. */
  readonly change: string | null;
}

/** What we believe about customers: a few rival stories, the likeliest first. Its size is bounded. */
export interface DemandBelief {
  readonly stories: readonly Story[];
  /** The restaurants of which only revenue has been seen. */
  readonly earners: readonly number[];
  readonly turnsSeen: number;
}

export const UNKNOWN_DEMAND: DemandBelief = {
  stories: SHAPES.map(({ prior, chance }) => ({ prior, gaussian: prior, weight: chance, change: null })),
  earners: [],
  turnsSeen: 0,
};

const KEPT_EACH_TURN = 0.96;
const CROWD_DRIFT = 0.07;
const MAX_STORIES = 3;
const MAX_EARNERS = 40;
const NEGLIGIBLE = 0.03;
const LEAST_WEIGHT = 0.005;

const crowdJump = (now: Gaussian): Gaussian => drift(now, [AT.crowd], 0.8);

/** What can happen between two turns. The first is that nothing does. */
const CHANGES: { name: string | null; chance: number; apply(now: Gaussian, prior: Gaussian): Gaussian }[] = [
  { name: null, chance: 0.92, apply: (now) => now },
  { name: "the size of the crowd", chance: 0.03, apply: crowdJump },
  {
    name: "the customers' budget",
    chance: 0.035,
    apply: (now) => drift(drift(now, [AT.crowd], 0.5), SLOPES, 0.9),
  },
  { name: "the customers' tastes", chance: 0.015, apply: (now, prior) => fade(now, prior, 0.01) },
];

function normalised(stories: readonly Story[]): Story[] {
  const total = sumBy(stories, ({ weight }) => weight);
  return stories.map((story) => ({ ...story, weight: story.weight / total }));
}

/** Fits the turn under each story and each change, and keeps those that foresaw it best. */
export function learnDemand(belief: DemandBelief, record: TurnRecord, catalog: Catalog): DemandBelief {
  const newEarners = record.restaurants.filter(showsOnlyRevenue).map(({ id }) => id);
  const earners = union(belief.earners, newEarners).slice(0, MAX_EARNERS);
  const evidence = evidenceOf(record, catalog, earners);
  if (evidence.counts.length === 0) return belief;

  const grown = (gaussian: Gaussian): Gaussian =>
    extend(gaussian, SHARED_SIZE + earners.length, RIVAL_SPREAD);
  const fits = belief.stories.flatMap((story, rank) => {
    const prior = grown(story.prior);
    const now = drift(fade(grown(story.gaussian), prior, KEPT_EACH_TURN), [AT.crowd], CROWD_DRIFT);
    let start: Vector = now.mean;
    // Two changes in a row are too rare to be worth their fits.
    const changes = rank === 0 && belief.turnsSeen > 0 ? CHANGES : CHANGES.slice(0, 1);
    return changes.map(({ name, chance, apply }) => {
      const { posterior, logEvidence } = fit(apply(now, prior), evidence, start);
      start = posterior.mean;
      return {
        prior: story.prior,
        gaussian: posterior,
        change: name,
        score: Math.log(story.weight * chance) + logEvidence,
      };
    });
  });

  const ranked = fits.filter(({ score }) => Number.isFinite(score)).sort((a, b) => b.score - a.score);
  const best = ranked[0]?.score;
  if (best === undefined) return belief;
  // Each shape keeps its best story alive, since a new price can show that it was right.
  const champions = uniqBy(ranked, ({ prior }) => prior);
  const stories = ranked
    .filter(
      (story, rank) =>
        champions.includes(story) || (rank < MAX_STORIES && story.score > best + Math.log(NEGLIGIBLE)),
    )
    .map(({ score, ...story }) => ({ ...story, weight: Math.max(LEAST_WEIGHT, Math.exp(score - best)) }));
  return { stories: normalised(stories), earners, turnsSeen: belief.turnsSeen + 1 };
}

/** About `count` equally likely models of the next turn. */
export function drawModels({ stories }: DemandBelief, count: number, random: Random): Model[] {
  return stories
    .flatMap(({ gaussian, prior, weight }) => {
      const centred = recentre(gaussian, extend(prior, gaussian.mean.length, RIVAL_SPREAD), SLOPES);
      return drawPairs(drift(centred, [AT.crowd], CROWD_DRIFT), Math.round((weight * count) / 2), random);
    })
    .map(createModel);
}

export function likeliestModel({ stories }: DemandBelief): Model {
  return createModel((stories[0]?.gaussian ?? SHAPES[0].prior).mean);
}
