import type { Callbacks } from "@langchain/core/callbacks/manager";
import type { Database } from "better-sqlite3";
import type { Logger } from "pino";
import { Checkpointer } from "../memory/checkpointer.ts";
import type { Clock } from "../memory/clock.ts";
import { foldLog } from "../memory/database.ts";
import { throttleLog } from "../memory/throttle-log.ts";
import type { Dependencies } from "../nodes/dependencies.ts";
import { withDependencies } from "../nodes/step.ts";
import { type WebhookOptions, watchAlerts } from "../tools/alerts/watch.ts";
import { explainRefusal } from "../tools/game/handshake.ts";
import type { GameServer } from "../tools/game/http.ts";
import { followEvents, type StreamListener } from "../tools/game/stream.ts";
import { createBridge } from "./bridge.ts";
import { type DependencyOptions, openDependencies } from "./dependencies.ts";
import { GAP, messageFromEvent, messageFromUnknownEvent } from "./from-event.ts";
import { createRecorder } from "./recording/recorder.ts";
import type { RecordingOptions } from "./recording/tape.ts";
import { type Outdated, type Run, runInProcess } from "./run.ts";
import { createGraph } from "./supervisor.ts";

export interface PlayerOptions extends DependencyOptions {
  readonly checkpoints: Database;
  /** For tracing. */
  readonly callbacks?: Callbacks;
  readonly recording?: RecordingOptions;
  readonly webhook?: WebhookOptions;
}

export interface Player {
  readonly deps: Dependencies;
  /** Plays until `signal` aborts, and resolves once the runs under way have ended. */
  play(signal: AbortSignal): Promise<void>;
}

/** The graph in this process, fed from the server's events. */
export async function createPlayer(options: PlayerOptions): Promise<Player> {
  const { server, checkpoints, recording, seed, extensions, log } = options;
  const deps = await openDependencies(options);
  const checkpointer = new Checkpointer(checkpoints, log);
  const recorder = recording && createRecorder(deps, { ...recording, seed });
  const graph = createGraph({
    provide: recorder?.provide ?? withDependencies(deps),
    checkpointer,
    extensions,
  });
  async function tidyUp(outdated: Outdated): Promise<void> {
    try {
      await checkpointer.prune(outdated);
      for (const database of [options.db, checkpoints]) foldLog(database);
    } catch (err) {
      log.warn({ err }, "cannot tidy the databases; play goes on");
    }
  }
  const runGraph = runInProcess(graph, tidyUp, options.callbacks);
  const run: Run = async (lane, events) => {
    recorder?.startRun(lane, events);
    const followUps = await runGraph(lane, events);
    recorder?.endRun(lane, followUps);
    return followUps;
  };
  return {
    deps,
    play(signal) {
      signal.addEventListener("abort", () => deps.memory.stop());
      const { heartbeatMs } = deps.memory.liveState;
      const alerts = options.webhook && watchAlerts(options.webhook, () => deps.memory, signal, log);
      const onConnection: Feed["onConnection"] = (isUp, heartbeatMs) => {
        deps.memory.liveState.set({
          connection: { isUp, at: Date.now() },
          ...(heartbeatMs && { heartbeatMs }),
        });
        alerts?.look();
      };
      return feed({ server, run, clock: deps.clock, log, heartbeatMs, onConnection }, signal)
        .catch(async (error) => {
          await alerts?.lastWords(error);
          throw error;
        })
        .finally(recorder?.close);
    },
  };
}

interface Feed {
  readonly server: GameServer;
  readonly run: Run;
  readonly clock: Clock;
  readonly log: Logger;
  readonly heartbeatMs?: number | null;
  readonly onConnection?: (isUp: boolean, heartbeatMs?: number | null) => void;
}

/** Turns the server's events into runs until `signal` aborts. */
export async function feed(options: Feed, signal: AbortSignal): Promise<void> {
  const { server, run, clock, log, heartbeatMs, onConnection } = options;
  const bridge = createBridge(run, clock, log);
  const refused = new AbortController();
  const warn = throttleLog((cause: string) => log.warn({ cause }, "the event stream is down; reconnecting"));
  let hasOpened = false;

  const listener: StreamListener = {
    heartbeatMs,
    onHeartbeat: (measuredMs) => onConnection?.(true, measuredMs),
    onOpen() {
      hasOpened = true;
      log.info("listening to the server");
      onConnection?.(true);
      bridge.push(GAP);
    },
    onGarbledPhase: () => bridge.push(GAP),
    onEvent(event) {
      const message = messageFromEvent(event);
      if (message) bridge.push(message);
    },
    onUnknownEvent: (event) => bridge.push(messageFromUnknownEvent(event)),
    onDrop(error) {
      // Once we are playing, even a refusal may pass, and nobody is there to restart us.
      const refusal = hasOpened ? undefined : explainRefusal(server, error);
      if (refusal) return refused.abort(refusal);
      warn(error.message);
      onConnection?.(false);
    },
  };
  await followEvents(server, listener, AbortSignal.any([signal, refused.signal]), log);
  onConnection?.(false);
  await bridge.stop();
  refused.signal.throwIfAborted();
}
