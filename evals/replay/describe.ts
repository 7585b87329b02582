import { groupBy, sum } from "es-toolkit";
import { counted, figure } from "../../game/figures.ts";
import { tabulate } from "../table.ts";
import type { Difference } from "./diff.ts";
import type { Replay, TurnReplay } from "./replay.ts";
import { excerpt } from "./text.ts";

const SHOWN_OF_A_KIND = 4;
const HEAD = [
  "Turn",
  "Plan's cost",
  "Dishes",
  "Orders",
  "Served",
  "Messages",
  "Differences",
  "Recorded margin",
];

function row({ turn, cost, dishes, orders, served, verdicts, differences, observed }: TurnReplay): string[] {
  const messages = sum(Object.values(verdicts));
  return [
    String(turn),
    ...[cost, dishes, orders, served, messages, differences.length, observed?.margin].map(figure),
  ];
}

function describeKind(kind: string, differences: readonly Difference[]): string[] {
  const lines = differences
    .slice(0, SHOWN_OF_A_KIND)
    .map(
      ({ subject, recorded, replayed }) =>
        `${excerpt(subject)}: ${excerpt(recorded ?? "none")} → ${excerpt(replayed ?? "none")}`,
    );
  const more = differences.length - lines.length;
  return [...lines, ...(more > 0 ? [`and ${more} more`] : [])].map(
    (line, index) => `  ${(index === 0 ? kind : "").padEnd(8)} ${line}`,
  );
}

function describeTurn({ turn, differences, notObserved }: TurnReplay): string {
  const kinds = Object.entries(groupBy(differences, ({ kind }) => kind));
  return [
    `Turn ${turn}, recorded → replayed`,
    ...kinds.flatMap(([kind, ofKind]) => describeKind(kind, ofKind)),
    ...(notObserved.length > 0 ? [`  No longer observed: ${notObserved.join(", ")}.`] : []),
  ].join("\n");
}

export function describeReplay(
  { restaurantId, strategy, runs, decisions, differences, turns }: Replay,
  isPromptChanged = false,
): string {
  const verdict =
    differences === 0
      ? isPromptChanged
        ? `The ${figure(decisions)} decisions are the same, but a prompt is not.`
        : `No differences in ${figure(decisions)} decisions.`
      : `${counted(differences, "difference")} from ${figure(decisions)} recorded decisions; --json lists them all.
The server's replies are to the recorded decisions, so they do not show what the new ones would have earned.
\`opuscoli eval compare A B --on PATH\` estimates that.`;
  return [
    `Restaurant ${restaurantId}, ${figure(runs)} runs: recorded with ${excerpt(strategy.recorded)}, replayed with ${excerpt(strategy.replayed)}.`,
    tabulate(HEAD, turns.map(row)),
    ...turns.filter((turn) => turn.differences.length > 0).map(describeTurn),
    verdict,
  ].join("\n\n");
}
