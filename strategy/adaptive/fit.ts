import { range } from "es-toolkit";
import type { Matrix } from "ml-matrix";
import type { Count, Evidence } from "./evidence.ts";
import {
  addOuter,
  dot,
  type Gaussian,
  halfLogDeterminant,
  plus,
  solve,
  times,
  type Vector,
} from "./gaussian.ts";
import { SHARED_SIZE } from "./model.ts";

const MAX_STEPS = 12;
const CLOSE_ENOUGH = 0.05;
const NUDGE = 1e-5;

/** A count's negative log-likelihood up to a constant, with its slope and curvature in the log of the mean. */
function misfit({ seen, firmness, dud }: Count, logMean: number): [number, number, number] {
  const mean = Math.exp(logMean);
  const loss = (seen + firmness) * Math.log1p(mean / firmness) - seen * logMean;
  const damping = firmness / (firmness + mean);
  if (seen > 0 || dud === 0) return [loss, damping * (mean - seen), damping * mean];
  const honestZero = (1 - dud) * Math.exp(-loss);
  const slope = (honestZero / (honestZero + dud)) * damping * mean;
  return [-Math.log(honestZero + dud), slope, slope];
}

function lossAt(vector: Vector, prior: Gaussian, { counts, predict }: Evidence): number {
  const gap = plus(vector, prior.mean, -1);
  return predict(vector).reduce(
    (total, logMean, row) => total + misfit(counts[row] as Count, logMean)[0],
    dot(gap, times(prior.precision, gap)) / 2,
  );
}

function linearise(
  vector: Vector,
  prior: Gaussian,
  { counts, predict }: Evidence,
): { gradient: Vector; precision: Matrix } {
  const logMeans = predict(vector);
  const nudged = range(SHARED_SIZE).map((i) => predict(vector.with(i, (vector[i] as number) + NUDGE)));
  const precision = prior.precision.clone();
  const gradient = times(prior.precision, plus(vector, prior.mean, -1));
  counts.forEach((count, row) => {
    const logMean = logMeans[row] as number;
    const response = nudged.map((column) => ((column[row] as number) - logMean) / NUDGE);
    while (response.length <= (count.offset ?? 0)) response.push(response.length === count.offset ? 1 : 0);
    const [, slope, curvature] = misfit(count, logMean);
    for (let i = 0; i < response.length; i++) (gradient[i] as number) += slope * (response[i] as number);
    addOuter(precision, response, curvature);
  });
  return { gradient, precision };
}

/** Bayes' rule by Laplace's approximation. `logEvidence` says how well `prior` foresaw the turn. */
export function fit(
  prior: Gaussian,
  evidence: Evidence,
  start: Vector,
): { posterior: Gaussian; logEvidence: number } {
  let mean = start;
  let loss = lossAt(mean, prior, evidence);
  let { gradient, precision } = linearise(mean, prior, evidence);
  for (let step = 0; step < MAX_STEPS; step++) {
    const downhill = solve(precision, gradient);
    if (dot(downhill, gradient) < CLOSE_ENOUGH) break;
    const before = loss;
    // The model is exponential, so a long step overshoots.
    for (let stride = Math.min(1, 1 / Math.max(...downhill.map(Math.abs))); stride > 0.01; stride /= 2) {
      const next = plus(mean, downhill, -stride);
      const nextLoss = lossAt(next, prior, evidence);
      if (nextLoss < loss) {
        [mean, loss] = [next, nextLoss];
        break;
      }
    }
    if (loss === before) break;
    ({ gradient, precision } = linearise(mean, prior, evidence));
  }
  const logEvidence = halfLogDeterminant(prior.precision) - halfLogDeterminant(precision) - loss;
  return { posterior: { mean, precision }, logEvidence };
}
