import type { TableName } from "../../memory/tables/tables.ts";

/** The tables that each role may read and write. No role writes the intel, which is the server's word. */
export const ACCESS = {
  patron: { read: ["turn_summary", "intel_rankings", "deals"], write: ["recipes"] },
  strategy: {
    read: [
      "turn_summary",
      "recipes",
      "intel_all_bids",
      "intel_competitor_menus",
      "intel_competitor_meals",
      "intel_rankings",
      "intel_restaurant_snapshots",
      "intel_price_benchmarks",
    ],
    write: [],
  },
  chef: {
    read: ["turn_summary", "recipes", "service_log", "known_intolerances", "intel_all_bids"],
    write: [],
  },
  magazzini: {
    read: ["market_history", "deals", "intel_all_bids", "intel_market_entries"],
    write: ["market_history"],
  },
  maitre: { read: ["service_log", "known_intolerances"], write: ["service_log"] },
  brigata: { read: [], write: ["service_log", "known_intolerances"] },
  pr: { read: ["messages_log", "deals", "intel_price_benchmarks"], write: ["messages_log"] },
  evaluator: {
    read: ["turn_summary", "service_log", "market_history", "intel_all_bids"],
    write: ["turn_summary"],
  },
} as const satisfies Record<string, Record<"read" | "write", readonly TableName[]>>;

export type MemoryRole = keyof typeof ACCESS;
