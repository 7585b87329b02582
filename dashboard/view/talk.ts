import { countBy, groupBy, meanBy, sumBy } from "es-toolkit";
import type { RowOf, Tables } from "../../memory/tables/tables.ts";

/** A flood can bring thousands; the export has them all. */
const MESSAGES_SHOWN = 100;

type ModelCall = RowOf<"model_calls">;

export interface Usage {
  readonly role: string;
  readonly calls: number;
  readonly failed: number;
  readonly tokens: number;
  readonly meanMs: number;
}

export interface Talk {
  /** Newest first. */
  readonly messages: readonly (RowOf<"messages_log"> & { readonly position: number })[];
  readonly verdicts: Readonly<Record<string, number>>;
  readonly trades: readonly RowOf<"market_history">[];
  readonly usage: readonly Usage[];
  readonly tokensInGame: number;
}

/** A turn's dealings with rivals and with the model. */
export function talkOf(tables: Tables, turnId: number): Talk {
  const messages = tables.messages_log.find({ turnId }, { orderBy: "timestamp" });
  const calls = tables.model_calls.find();
  const tokensOf = ({ inputTokens, outputTokens }: ModelCall): number => inputTokens + outputTokens;
  const byRole = groupBy(
    calls.filter((call) => call.turnId === turnId),
    ({ role }) => role,
  );
  return {
    messages: messages
      .map((message, position) => ({ ...message, position }))
      .slice(-MESSAGES_SHOWN)
      .reverse(),
    verdicts: countBy(
      messages.filter(({ direction }) => direction === "IN"),
      ({ verdict }) => verdict,
    ),
    trades: tables.market_history.find({ turnId }, { orderBy: "timestamp", descending: true }),
    usage: Object.entries(byRole).map(([role, own]) => ({
      role,
      calls: own.length,
      failed: own.filter(({ outcome }) => outcome !== "ok").length,
      tokens: sumBy(own, tokensOf),
      meanMs: meanBy(own, ({ ms }) => ms),
    })),
    tokensInGame: sumBy(calls, tokensOf),
  };
}
