import { range, sumBy } from "es-toolkit";
import { Matrix } from "ml-matrix";
import { describe, expect, it } from "vitest";
import { recentre } from "./gaussian.ts";

describe("recentre", () => {
  const around = (precision) => ({ mean: [0], precision: new Matrix([[precision]]) });

  it("finds the mean of a log rate whose rate was measured", () => {
    const density = (log) => Math.exp(-(log ** 2) / 2 - (40 * (Math.exp(log) - 1) ** 2) / 2);
    const grid = range(-4000, 2000).map((step) => step / 1000);
    const exact = sumBy(grid, (log) => log * density(log)) / sumBy(grid, density);
    expect(recentre(around(41), around(1), [0]).mean[0] / exact).toBeCloseTo(1, 0.4);
  });

  it("leaves a prior as it is", () => {
    expect(recentre(around(1), around(1), [0]).mean).toEqual([0]);
  });
});
