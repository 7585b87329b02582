import Sqlite from "better-sqlite3";
import { countBy } from "es-toolkit";
import { UserError } from "../../game/errors.ts";
import type { Message } from "../../memory/messages.ts";
import { routeOf } from "../../memory/routes.ts";
import type { ServiceState } from "../../memory/service.ts";
import { openRecordedTurn } from "../replay/turn.ts";
import type { Hire, Venue } from "./venue.ts";

/** About what a plate takes to cook, which is what cuts service into waves. */
const WAVE_MS = 10_000;

export interface SavedRecording {
  readonly path: string;
  readonly turn: number;
  /** How many of the turn's events have come. */
  delivered: number;
  now: number;
}

export async function openRecording(
  saved: SavedRecording,
  tables: Buffer | undefined,
  hire: Hire,
): Promise<Venue<SavedRecording>> {
  const warnings: string[] = [];
  const recorded = openRecordedTurn(saved.path, saved.turn, (warning) => warnings.push(warning));
  const { strategy, log } = await hire(recorded.strategy);
  for (const warning of warnings) log.warn(warning);
  const db = tables ? new Sqlite(tables) : recorded.openTables();
  const deps = recorded.openDependencies(db, strategy, () => saved.delivered, log);
  const refuse = (): never => {
    throw new UserError(
      'A recorded turn has its own customers and rivals. Send "next phase" or "play a turn".',
    );
  };

  return {
    deps,
    db,
    nextWave() {
      const wave = waveOf(recorded.events.slice(saved.delivered), deps.memory.service);
      saved.delivered += wave.length;
      saved.now += WAVE_MS;
      return wave;
    },
    wait(ms) {
      saved.now += ms;
      return [];
    },
    clock() {
      const { turn, phase } = deps.memory.liveState;
      return {
        now: saved.now,
        turn,
        phase: phase ?? "stopped",
        isOver: saved.delivered >= recorded.events.length,
      };
    },
    seat: refuse,
    write: refuse,
    // The recorded kitchen holds the recorded player's plates, not ours.
    wants: ({ type }) => type !== "phase_overdue" && type !== "check_kitchen",
    tally: () => undefined,
    changes: () => 0,
    save: () => saved,
  };
}

/** A phase's event comes alone, and a plate's only after the wave in which it was fired. */
function waveOf(events: readonly Message[], { plates }: ServiceState): Message[] {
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
  return events.slice(0, end < 0 ? undefined : Math.max(end, 1));
}
