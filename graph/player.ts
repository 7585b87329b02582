import type { Callbacks } from "@langchain/core/callbacks/manager";
import type { Database } from "better-sqlite3";
import type { Logger } from "pino";
import { Checkpointer } from "../memory/checkpointer.ts";
import { foldLog } from "../memory/database.ts";
import { throttleLog } from "../memory/throttle-log.ts";
import type { Dependencies } from "../nodes/dependencies.ts";
import { stageOf } from "../nodes/stage.ts";
import { type WebhookOptions, watchAlerts } from "../tools/alerts/watch.ts";
import { explainRefusal } from "../tools/game/handshake.ts";
import type { GameServer } from "../tools/game/http.ts";
import { followEvents, type StreamListener } from "../tools/game/stream.ts";
import { createBridge, GAP } from "./bridge.ts";
import { type DependencyOptions, openDependencies } from "./dependencies.ts";
import { messageFromEvent } from "./from-event.ts";
import { createRecorder } from "./recording/recorder.ts";
import type { RecordingOptions } from "./recording/tape.ts";
import { type Run, runInProcess } from "./run.ts";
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
  const { server, checkpoints, recording, seed, log } = options;
  const deps = await openDependencies(options);
  const checkpointer = new Checkpointer(checkpoints, log);
  const recorder = recording && createRecorder(deps, stageOf, { ...recording, seed });
  const graph = createGraph({ stage: recorder?.stage ?? stageOf(deps), checkpointer });
  async function tidyUp(threadsToKeep: string): Promise<void> {
    await checkpointer.keepOnly(threadsToKeep);
    try {
      for (const database of [options.db, checkpoints]) foldLog(database);
    } catch (err) {
      log.warn({ err }, "cannot fold the database's log; play goes on");
    }
  }
  const runGraph = runInProcess(graph, tidyUp, options.callbacks);
  const run = recorder?.record(runGraph) ?? runGraph;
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
      return feed({ server, run, log, heartbeatMs, onConnection }, signal)
        .catch(async (error) => {
          await alerts?.lastWords(error);
          throw error;
        })
        .finally(recorder?.close);
