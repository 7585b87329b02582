import { combineLimits, type Limits } from "../../../game/limits.ts";
import { PHASES } from "../../../game/phases.ts";
import type { ListedTool, ToolCall } from "../../../game/tools.ts";
import { limitPlan } from "../../../strategy/within-limits.ts";
import type { Delivery, Game, Team } from "../rules/state.ts";
import { randomFor, rivalsOf, schedule } from "../rules/table.ts";
import type { Change, ChangeKind, GameTime, RawCall, ReadReply } from "./change.ts";
import { kindOf } from "./kinds.ts";

// Where the rules and the server hand over to the changes.

export function activeChanges({ state }: Game): Change[] {
  return state.changes.filter(({ status }) => status === "active");
}

/** What the active changes allow. */
export function trueLimits(game: Game): Limits {
  return combineLimits(...activeChanges(game).map((change) => kindOf(change).limits?.(change, game) ?? {}));
}

/** Strikes a change that is due, or lifts one that is active. */
export function advanceChange(game: Game, index: number, to: "active" | "lifted"): void {
  const change = game.state.changes[index];
  if (change?.status !== (to === "active" ? "due" : "active")) return;
  const kind = kindOf(change);
  change.status = to;
  if (to === "lifted") {
    kind.lift?.(game, change);
    return;
  }
  if (kind.draw) change.value ??= kind.draw(game, randomFor(game, "change", change.kind));
  kind.strike?.(game, change);
}

/** As a phase begins. A moment that its phase was too short for comes with the next phase. */
export function applyChanges(game: Game): void {
  const { changes, turn, phase } = game.state;
  function arrange(index: number, to: "active" | "lifted", time: GameTime): void {
    const ahead = time.turn - turn || PHASES.indexOf(time.phase) - PHASES.indexOf(phase);
    if (ahead === 0 && time.afterMs > 0) schedule(game, time.afterMs, { kind: "change", index, to });
    else if (ahead <= 0) advanceChange(game, index, to);
  }
  for (const [index, { at, until }] of changes.entries()) {
    arrange(index, "active", at);
    if (until) arrange(index, "lifted", until);
  }
  const active = activeChanges(game);
  for (const change of active) kindOf(change).onPhase?.(game, change);
  if (!active.some((change) => kindOf(change).limits) || phase === "serving") return;
  const limits = trueLimits(game);
  for (const team of rivalsOf(game)) {
    const { menu, bids, balance } = team;
    Object.assign(team, limitPlan({ menu, bids }, { limits, catalog: game.catalog, balance }));
  }
}

/** Passes `value` through one hook of each active change, and counts the changes that alter it. */
function through<Value>(
  game: Game,
  value: Value,
  hook: (kind: ChangeKind, change: Change, value: Value) => Value | undefined,
): Value {
  return activeChanges(game).reduce((current, change) => {
    const altered = hook(kindOf(change), change, current);
    if (altered === undefined) return current;
    change.hits += 1;
    if (change.hits === change.times) advanceChange(game, game.state.changes.indexOf(change), "lifted");
    return altered;
  }, value);
}

export function changedCall(game: Game, call: RawCall): RawCall {
  return through(game, call, (kind, change, current) => kind.receive?.(current, change));
}

export function refusalOf(game: Game, team: Team, call: ToolCall): string | undefined {
  return through<string | undefined>(game, undefined, (kind, change, earlier) =>
    earlier === undefined ? kind.refuse?.(call, change, game, team) : undefined,
  );
}

export function pauseOf(game: Game): number {
  return through(game, 0, (kind, change) => kind.pause?.(game, change));
}

export function idsSkipped(game: Game): number {
  return through(game, 0, (kind, change) => kind.skip?.(change));
}

export function isUnreachable(game: Game): boolean {
  return activeChanges(game).some((change) => kindOf(change).isUnreachable);
}

export function refusesKeys(game: Game): boolean {
  return through(game, false, (kind) => kind.refusesKeys);
}

export function changedReply(game: Game, url: URL, reply: ReadReply): ReadReply {
  return through(game, reply, (kind, change, current) => kind.read?.(url, current, change, game));
}

export function changedEvents(game: Game, deliveries: Delivery[]): Delivery[] {
  if (game.state.changes.length === 0) return deliveries;
  return deliveries.flatMap(({ seat, event }) =>
    through(game, [event], (kind, change, events) => {
      const altered = events.map((one) => kind.event?.(one, change, game));
      return altered.some(Boolean) ? events.flatMap((one, index) => altered[index] ?? one) : undefined;
    }).map((sent) => ({ seat, event: sent })),
  );
}

export function changedTools(game: Game, tools: readonly ListedTool[]): ListedTool[] {
  const listed = structuredClone([...tools]);
  for (const change of activeChanges(game)) kindOf(change).list?.(listed, change);
  return listed;
}
