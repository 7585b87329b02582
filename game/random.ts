import { createHash } from "node:crypto";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

/** Uniform in [0, 1), as `d3-random` takes for a source. */
export interface Random {
  (): number;
  /** What it was seeded with, from which another thread can make the same stream. */
  readonly labels?: readonly (string | number)[];
}

/** A stream of its own for each list of labels, so that one draw never shifts another. */
export function seededRandom(...labels: readonly (string | number)[]): Random {
  const digest = createHash("sha256").update(labels.join("/")).digest();
  const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => digest.readInt32LE(offset)));
  return Object.assign(() => uniformFloat64(generator), { labels });
}
