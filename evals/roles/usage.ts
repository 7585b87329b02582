import { sumBy } from "es-toolkit";
import type { ModelCall } from "../../tools/model/model.ts";

/** What some requests to a model cost. */
export interface Usage {
  readonly calls: number;
  /** Those that gave no usable answer. */
  readonly failedCalls: number;
  readonly tokens: number;
  readonly ms: number;
}

export function usageOf(
  calls: readonly (Pick<ModelCall, "inputTokens" | "outputTokens" | "ms"> & { outcome: string })[],
): Usage {
  return {
    calls: calls.length,
    failedCalls: calls.filter(({ outcome }) => outcome !== "ok").length,
    tokens: sumBy(calls, ({ inputTokens, outputTokens }) => inputTokens + outputTokens),
    ms: sumBy(calls, ({ ms }) => ms),
  };
}
