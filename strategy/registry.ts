import { adaptive } from "./adaptive/adaptive.ts";
import { classic } from "./classic.ts";
import type { Strategy } from "./strategy.ts";

/** The built-in strategies, by the name that `STRATEGY` takes. */
export const STRATEGIES: Record<string, Strategy> = { adaptive, classic };
