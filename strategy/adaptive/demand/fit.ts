import { range } from "es-toolkit";
import { Matrix } from "ml-matrix";
import type { Count, Evidence } from "./evidence.ts";
import { dot, factorise, type Gaussian, plus, times, type Vector } from "./gaussian.ts";
import { AT, type PriceSeen, SHARED_SIZE } from "./model.ts";

const MAX_STEPS = 12;
const CLOSE_ENOUGH = 0.1;
const NUDGE = 1e-5;
/** How far a fit's evidence may still rise beyond what its next step promises. */
const SLACK = 4;

/** A count's negative log-likelihood up to a constant, with its slope and curvature in the log of the mean. */
function misfit({ seen, dispersion, zeroInflation }: Count, logMean: number): [number, number, number] {
  const mean = Math.exp(logMean);
  const loss = (seen + dispersion) * Math.log1p(mean / dispersion) - seen * logMean;
  const damping = dispersion / (dispersion + mean);
  if (seen > 0 || zeroInflation === 0) return [loss, damping * (mean - seen), damping * mean];
  const honestZero = (1 - zeroInflation) * Math.exp(-loss);
  const slope = (honestZero / (honestZero + zeroInflation)) * damping * mean;
  return [-Math.log(honestZero + zeroInflation), slope, slope];
}

/** A turn's negative log-likelihood at one guess. Its slopes are dear, so they are found on demand and kept. */
export interface Point {
  readonly vector: Vector;
  readonly loss: number;
  slopes(): { gradient: Vector; curvature: Matrix };
  moveTo(vector: Vector): Point;
}

export function pointAt(vector: Vector, evidence: Evidence, priceSeen: PriceSeen): Point {
  const { counts, predict } = evidence;
  const logMeans = predict(vector, priceSeen);
  const misfits = counts.map((count, row) => misfit(count, logMeans[row] as number));

  function differentiate(): ReturnType<Point["slopes"]> {
    const shared = range(SHARED_SIZE);
    const nudged = shared.map((i) => predict(vector.with(i, (vector[i] as number) + NUDGE), priceSeen));
    const gradient = vector.map(() => 0);
    const curvature = vector.map(() => new Float64Array(vector.length));
    const response = new Float64Array(vector.length);
    misfits.forEach(([, slope, weight], row) => {
      for (const i of shared)
        response[i] = ((nudged[i]?.[row] as number) - (logMeans[row] as number)) / NUDGE;
      const offset = counts[row]?.offset;
      if (offset !== undefined) response[offset] = response[AT.paid] as number;
      const coordinates = offset === undefined ? shared : [...shared, offset];
      for (const i of coordinates) {
        const own = response[i] as number;
        if (own === 0) continue;
        const line = curvature[i] as Float64Array;
        (gradient[i] as number) += slope * own;
        for (const j of coordinates) (line[j] as number) += weight * (own * (response[j] as number));
      }
    });
    return { gradient, curvature: new Matrix(curvature) };
  }

  let slopes: ReturnType<Point["slopes"]> | undefined;
  return {
    vector,
    loss: misfits.reduce((total, [loss]) => total + loss, 0),
    slopes: () => (slopes ??= differentiate()),
    moveTo: (next) => pointAt(next, evidence, priceSeen),
  };
}

export interface Fit {
  readonly posterior: Gaussian;
  readonly point: Point;
  /** How well the prior foresaw the turn. */
  readonly logEvidence: number;
}

/** Bayes' rule by Laplace's approximation. It stops early once the evidence cannot reach `worthwhile`. */
export function fit(prior: Gaussian, start: Point, worthwhile = -Infinity): Fit {
  const lossAt = ({ vector, loss }: Point): number => {
    const gap = plus(vector, prior.mean, -1);
    return loss + dot(gap, times(prior.precision, gap)) / 2;
  };
  const priorWidth = factorise(prior.precision).halfLogDeterminant;
  for (let point = start, step = 0; ; step++) {
    const { gradient: own, curvature } = point.slopes();
    const gradient = plus(own, times(prior.precision, plus(point.vector, prior.mean, -1)));
    const precision = Matrix.add(prior.precision, curvature);
    const { solve, halfLogDeterminant } = factorise(precision);
    const downhill = solve(gradient);
    const promise = dot(downhill, gradient);
    const loss = lossAt(point);
    const logEvidence = priorWidth - halfLogDeterminant - loss;
    const isDone = promise < CLOSE_ENOUGH || step === MAX_STEPS || logEvidence + promise + SLACK < worthwhile;
    const next = isDone ? undefined : descend(point, downhill, (other) => lossAt(other) < loss);
    if (!next) return { posterior: { mean: point.vector, precision }, point, logEvidence };
    point = next;
  }
}

function descend(from: Point, downhill: Vector, isLower: (point: Point) => boolean): Point | undefined {
  // The model is exponential, so a long step overshoots.
  for (let stride = Math.min(1, 1 / Math.max(...downhill.map(Math.abs))); stride > 0.01; stride /= 2) {
    const next = from.moveTo(plus(from.vector, downhill, -stride));
    if (isLower(next)) return next;
  }
  return undefined;
}
