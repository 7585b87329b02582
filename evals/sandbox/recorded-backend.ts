import Sqlite from "better-sqlite3";
import { countBy } from "es-toolkit";
import { UserError } from "../../game/errors.ts";
import type { ServiceState } from "../../memory/service.ts";
import { type Message, routeOf } from "../../nodes/messages.ts";
import { loadSwaps } from "../replay/swaps.ts";
import { openRecordedTurn, type TurnSource } from "../replay/turn.ts";
import type { Backend, LoadPlayer } from "./backend.ts";

/** About what a plate takes to cook, which is what cuts service into waves. */
const WAVE_MS = 10_000;

export interface SavedRecording extends TurnSource {
  /** How many of the turn's events have come. */
  delivered: number;
  /** Milliseconds since the turn began. */
  now: number;
}

export async function openRecording(
  saved: SavedRecording,
  tables: Buffer | undefined,
  loadPlayer: LoadPlayer,
): Promise<Backend<SavedRecording>> {
  const warnings: string[] = [];
  const recorded = openRecordedTurn(saved, (warning) => warnings.push(warning));
  const { strategy, loadStrategy: loadSwap, log } = await loadPlayer(recorded.strategy);
  const loadStrategy = loadSwap && (await loadSwaps(recorded.swaps ?? [], loadSwap));
  for (const warning of warnings) log.warn(warning);
  const db = tables ? new Sqlite(tables) : recorded.openTables();
  const now = (): number => recorded.startedAt + saved.now;
  const deps = recorded.openDependencies(db, strategy, () => saved.delivered, { log, now, loadStrategy });
  function deliver(count: number): Message[] {
    const wave = recorded.events.slice(saved.delivered, saved.delivered + count);
    saved.delivered += wave.length;
    saved.now += WAVE_MS;
    return wave;
  }
  const refuse = (): never => {
    throw new UserError(
      'A recorded turn has its own customers and rivals. Send "next phase" or "play a turn".',
    );
  };

  return {
    deps,
    db,
    followsOurPace: false,
    nextWave() {
      const length = waveLength(recorded.events.slice(saved.delivered), deps.memory.service);
      return length > 0 ? deliver(length) : undefined;
    },
    endPhase: () => deliver(1),
    wait(ms) {
      saved.now += ms;
      return [];
    },
    progress() {
      const { turn, phase } = deps.memory.liveState;
      return {
        turn,
        phase: phase ?? "stopped",
        // A stream that ends with its game leaves a gap, and nothing more to play.
        isOver: recorded.events.slice(saved.delivered).every(({ type }) => type === "events_missed"),
      };
    },
    seat: refuse,
    write: refuse,
    emit: refuse,
    // The recorded kitchen holds the recorded player's plates, not ours.
    wants: ({ type }) => type !== "phase_overdue" && type !== "check_kitchen",
    tally: () => undefined,
    save: () => saved,
  };
}

/** A wave ends before a phase's event, and a plate's event comes only after the wave in which it was fired. */
function waveLength(events: readonly Message[], { plates }: ServiceState): number {
  const cooking = countBy(
    plates.filter(({ status }) => status === "cooking"),
    ({ dish }) => dish,
  );
  const end = events.findIndex((event) => {
    if (event.type !== "preparation_complete") return routeOf(event).lane === "phase";
    const left = cooking[event.data.dish] ?? 0;
    cooking[event.data.dish] = left - 1;
    return left === 0;
  });
  if (end < 0) return events.length;
  return events[0]?.type === "preparation_complete" ? Math.max(end, 1) : end;
}
