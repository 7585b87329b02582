import { randomNormal } from "d3-random";
import { sum } from "es-toolkit";
import { CholeskyDecomposition, inverse, Matrix } from "ml-matrix";
import type { Random } from "../../../game/random.ts";

export type Vector = readonly number[];

/** A normal distribution in information form. Neither part is ever changed in place. */
export interface Gaussian {
  readonly mean: Vector;
  readonly precision: Matrix;
}

export function factorise(precision: Matrix): {
  solve(vector: Vector): number[];
  halfLogDeterminant: number;
} {
  const cholesky = new CholeskyDecomposition(precision);
  return {
    solve: (vector) => cholesky.solve(Matrix.columnVector([...vector])).to1DArray(),
    halfLogDeterminant: sum(cholesky.lowerTriangularMatrix.diag().map(Math.log)),
  };
}

export function times(matrix: Matrix, vector: Vector): number[] {
  return vector.map((_, row) => {
    let total = 0;
    for (let column = 0; column < vector.length; column++) {
      total += matrix.get(row, column) * (vector[column] as number);
    }
    return total;
  });
}

export function dot(a: Vector, b: Vector): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += (a[i] as number) * (b[i] as number);
  return total;
}

/** `a + factor × b`. */
export function plus(a: Vector, b: Vector, factor = 1): number[] {
  return a.map((value, i) => value + factor * (b[i] as number));
}

/** Adds `weight × vector × vectorᵀ` in place, and keeps the matrix exactly symmetric. */
function addOuter(matrix: Matrix, vector: Vector, weight: number): void {
  for (let row = 0; row < vector.length; row++) {
    const scaled = weight * (vector[row] as number);
    if (scaled === 0) continue;
    for (let column = 0; column <= row; column++) {
      const value = matrix.get(row, column) + scaled * (vector[column] as number);
      matrix.set(row, column, value).set(column, row, value);
    }
  }
}

/** Lets the given coordinates move together by a step of standard deviation `spread`. */
export function drift({ mean, precision }: Gaussian, coordinates: Vector, spread: number): Gaussian {
  const direction = mean.map((_, i) => (coordinates.includes(i) ? 1 : 0));
  const pull = times(precision, direction);
  const loosened = precision.clone();
  addOuter(loosened, pull, -1 / (spread ** -2 + dot(direction, pull)));
  return { mean, precision: loosened };
}

/** Forgets one coordinate, and starts it anew at 0 with standard deviation `spread`. */
export function renew(gaussian: Gaussian, coordinate: number, spread: number): Gaussian {
  const { mean, precision } = drift(gaussian, [coordinate], Infinity);
  return { mean: mean.with(coordinate, 0), precision: precision.set(coordinate, coordinate, spread ** -2) };
}

/** Keeps the share `kept` of what `belief` knows beyond `prior`. */
export function fade(belief: Gaussian, prior: Gaussian, kept: number): Gaussian {
  const precision = Matrix.mul(belief.precision, kept).add(Matrix.mul(prior.precision, 1 - kept));
  const back = factorise(precision).solve(times(prior.precision, plus(prior.mean, belief.mean, -1)));
  return { mean: plus(belief.mean, back, 1 - kept), precision };
}

/** Appends independent coordinates with mean 0, up to `size`. */
export function extend(gaussian: Gaussian, size: number, spread: number): Gaussian {
  if (gaussian.mean.length === size) return gaussian;
  return {
    mean: Array.from({ length: size }, (_, i) => gaussian.mean[i] ?? 0),
    precision: Matrix.eye(size, size, spread ** -2).setSubMatrix(gaussian.precision, 0, 0),
  };
}

/**
 * Moves a fit from its peak to its mean, where the coordinates `logs` act through their exponentials.
 * Draws around the peak would average more than the data showed. This is the next term of Laplace's expansion.
 */
export function recentre({ mean, precision }: Gaussian, prior: Gaussian, logs: Vector): Gaussian {
  const covariance = inverse(precision);
  const learned = Matrix.sub(precision, prior.precision);
  const overLogs = (read: (i: number) => number): Vector =>
    mean.map((_, i) => (logs.includes(i) ? read(i) : 0));
  const excess = overLogs((i) => covariance.get(i, i) / 2);
  const skew = overLogs((i) => dot(learned.getRow(i), covariance.getRow(i)));
  return { mean: plus(mean, times(covariance, plus(times(learned, excess), skew)), -1), precision };
}

/** Draws in mirrored pairs, which steadies a mean over few draws. */
export function drawPairs({ mean, precision }: Gaussian, pairs: number, random: Random): Vector[] {
  if (pairs === 0) return [];
  const cholesky = new CholeskyDecomposition(precision);
  const noise = Matrix.rand(mean.length, pairs, { random: randomNormal.source(random)() });
  const steps = cholesky.solve(cholesky.lowerTriangularMatrix.mmul(noise)).transpose().to2DArray();
  return steps.flatMap((step) => [plus(mean, step), plus(mean, step, -1)]);
}
