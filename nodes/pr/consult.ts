import type { PrState, PrUpdate } from "./state.ts";

export function consultModel({ cases }: PrState): PrUpdate {
  return { cases };
}
