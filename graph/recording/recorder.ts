import { messageOf } from "../../game/errors.ts";
import { TURNS_ON_RECORD } from "../../game/rules.ts";
import type { Dependencies } from "../../nodes/dependencies.ts";
import { MOST_TURNS_LEARNED } from "../../nodes/engine.ts";
import type { Message, Outgoing } from "../../nodes/messages.ts";
import { PROMPTS } from "../../nodes/prompts.ts";
import type { Lane } from "../../nodes/routes.ts";
import type { Provider } from "../../nodes/step.ts";
import { RequestError } from "../../tools/game/request-error.ts";
import { promptFor } from "../../tools/model/prompt.ts";
import type { Run } from "../run.ts";
import { type Decision, FORMAT, FORMAT_VERSION, type LineOf, type Result } from "./format.ts";
import { createInterceptor, type Listener } from "./intercept.ts";
import { takeSnapshot } from "./snapshot.ts";
import { createTape, type RecordingOptions } from "./tape.ts";

export interface Recorder {
  /** For the graph whose runs are recorded. */
  readonly provide: Provider;
  startRun(lane: Lane, events: readonly Message[]): void;
  endRun(lane: Lane, followUps: readonly Outgoing[]): void;
  /** Calls those two around each run of a graph in this process. */
  record(run: Run): Run;
  close(): Promise<void>;
}

/** Writes down, in the order that it happened, all that timing and the world decided, and what the roles chose. */
export function createRecorder(
  deps: Dependencies,
  options: RecordingOptions & { readonly seed: number },
): Recorder {
  const tape = createTape(options, deps.log);
  const interceptor = createInterceptor(deps);
  /** The follow-ups that have yet to come back, as JSON. Any other message is the server's. */
  const awaited = new Set<string>();
  const underWay = new Map<Lane, { readonly run: number; finish(): Decision[] }>();
  const startedAt = deps.clock.now();
  const now = (): number => deps.clock.now() - startedAt;
  let runs = 0;
  const { model_calls } = deps.memory.tables;
  const modelCallsSeen = new WeakMap([[model_calls, model_calls.count()]]);

  /** A file that starts with no run under way replays alone exactly, so a full one may wait for such a turn. */
  function storeTables(): void {
    const { gameId, ourId, liveState, tables } = deps.memory;
    const isFirst = tape.fullness >= (underWay.size === 0 ? 1 : 2);
    if (isFirst) {
      tape.startFile({
        kind: "header",
        format: FORMAT,
        version: FORMAT_VERSION,
        startedAt,
        restaurantId: ourId,
        strategy: deps.engine.configuredName,
        seed: options.seed,
        flags: { ...deps.flags },
        readSpacingMs: deps.client.read.spacingMs,
        hasModel: deps.model !== undefined,
        prompts: PROMPTS,
      });
    }
    const turns = isFirst ? MOST_TURNS_LEARNED + 1 : TURNS_ON_RECORD;
    const [at, chunks] = [now(), takeSnapshot(tables, liveState.turn ?? 0, turns, isFirst)];
    tape.write((store) => ({ kind: "tables", at, game: gameId, chunks: chunks.map(store) }));
  }

  /** The roles ration the model by these rows, so a replay needs them too. */
  function newModelCalls(): unknown[] {
    const table = deps.memory.tables.model_calls;
    const rows = table.find({}, { orderBy: "timestamp", offset: modelCallsSeen.get(table) });
    modelCallsSeen.set(table, table.count());
    return rows;
  }

  function listenTo(run: number): Listener {
    return {
      onStep(name) {
        const at = now();
        return void tape.write(() => ({ kind: "step", at, run, name }));
      },
      async exchange(request, askWorld, question) {
        function note(value: unknown, error?: LineOf<"reply">["error"]): void {
          const [at, calls] = [now(), question && newModelCalls()];
          tape.write((store) => ({
            kind: "reply",
            at,
            run,
            request: store(request),
            value: Array.isArray(value) ? value.map(store) : value === undefined ? value : store(value),
            error,
            question: question && [store(promptFor(question).system), store(question.data ?? null)],
            modelCalls: calls?.map(store),
          }));
        }
        try {
          const reply = await askWorld();
          note(reply);
          return reply;
        } catch (error) {
          note(undefined, {
            message: messageOf(error),
            ...(error instanceof RequestError && { status: error.status }),
          });
          throw error;
        }
      },
    };
  }

  function latestResults(): Result[] {
    const { gameId: game, tables } = deps.memory;
    return tables.turn_summary
      .find({}, { orderBy: "turnId", descending: true, limit: TURNS_ON_RECORD })
      .map(({ turnId, margin, dishesServed }) => ({ game, turnId, margin, dishesServed }));
  }

  function startRun(lane: Lane, events: readonly Message[]): void {
    // The lane's last run may have failed, or stopped for a person who never answered.
    endRun(lane, []);
    if (runs === 0 || events.some(({ type }) => type === "game_started")) storeTables();
    const [run, at, { turn, phase }] = [++runs, now(), deps.memory.liveState];
    const heard = events.flatMap((event, index) => (awaited.delete(JSON.stringify(event)) ? [] : index));
    tape.write((store) => {
      const line = { kind: "run", at, run, lane, turn, phase, events: events.map(store) } as const;
      return heard.length > 0 ? { ...line, heard } : line;
    });
    underWay.set(lane, { run, finish: interceptor.follow(lane, listenTo(run)) });
  }

  function endRun(lane: Lane, followUps: readonly Outgoing[]): void {
    const ending = underWay.get(lane);
    if (!ending) return;
    underWay.delete(lane);
    for (const { message } of followUps) awaited.add(JSON.stringify(message));
    const [at, decisions, results] = [now(), ending.finish(), lane === "turn" ? latestResults() : undefined];
    tape.write((store) => ({
      kind: "done",
      at,
      run: ending.run,
      followUps: followUps.map(({ message }) => store(message)),
      decisions: decisions.length > 0 ? decisions.map(store) : undefined,
      results,
    }));
  }

  const record: Recorder["record"] = (run) => async (lane, events) => {
    startRun(lane, events);
    const followUps = await run(lane, events);
    endRun(lane, followUps);
    return followUps;
  };
  return { provide: interceptor.provide, startRun, endRun, record, close: tape.close };
}
