import type { Callbacks } from "@langchain/core/callbacks/manager";
import type { Database } from "better-sqlite3";
import type { Logger } from "pino";
import { UserError } from "../game/errors.ts";
import type { StandingOrders } from "../game/standing-orders.ts";
import { Checkpointer } from "../memory/checkpointer.ts";
import type { Clock } from "../memory/clock.ts";
import { foldLog } from "../memory/database.ts";
import { readStandingOrders } from "../memory/limits.ts";
import type { Notify } from "../memory/notices.ts";
import { throttleLog } from "../memory/throttle-log.ts";
import type { Dependencies } from "../nodes/dependencies.ts";
import { withDependencies } from "../nodes/step.ts";
import type { WatchedGame } from "../tools/alerts/alert.ts";
import { type WebhookOptions, watchAlerts } from "../tools/alerts/watch.ts";
import { explainRefusal } from "../tools/game/handshake.ts";
import type { GameServer } from "../tools/game/http.ts";
import { watchKey } from "../tools/game/key-watch.ts";
import { followEvents, type StreamListener } from "../tools/game/stream.ts";
import { createBridge } from "./bridge.ts";
import { type DependencyOptions, openDependencies } from "./dependencies.ts";
import { GAP, messageFromEvent, messageFromUnknownEvent } from "./from-event.ts";
import { createProgress, type Progress } from "./progress.ts";
import { createRecorder } from "./recording/recorder.ts";
import type { RecordingOptions } from "./recording/tape.ts";
import { type Outdated, type Run, runInProcess } from "./run.ts";
import { type OrdersWatch, watchStandingOrders } from "./standing-orders.ts";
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
  readonly whyStuck: Progress["whyStuck"];
  /** Plays until `signal` aborts, and resolves once the runs under way have ended. Rejects if the key stays refused. */
  play(signal: AbortSignal): Promise<void>;
}

/** The graph in this process, fed from the server's events. */
export async function createPlayer(options: PlayerOptions): Promise<Player> {
  const { checkpoints, recording, seed, extensions, log } = options;
  const { server, refusal } = watchKey(options.server);
  const deps = await openDependencies({ ...options, server });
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
  const runGraph = runInProcess(graph, deps, tidyUp, options.callbacks);
  const progress = createProgress();
  const run = progress.watch(recorder?.record(runGraph) ?? runGraph);
  return {
    deps,
    whyStuck: progress.whyStuck,
    play(stop) {
      const signal = AbortSignal.any([stop, refusal]);
      signal.addEventListener("abort", () => deps.memory.stop());
      const readOrders = (): StandingOrders => readStandingOrders(options.db);
      const notify: Notify = (notice) => deps.memory.notify(notice);
      const game = (): WatchedGame => deps.memory;
      const watchers = { game, webhook: options.webhook, progress };
      return feed({ server, run, clock: deps.clock, log, notify, readOrders, ...watchers }, signal).finally(
        recorder?.close,
      );
    },
  };
}

interface Feed {
  readonly server: GameServer;
  readonly run: Run;
  readonly clock: Clock;
  readonly log: Logger;
  /** It is told whether the stream is up, and watched for alerts. */
  readonly game?: () => WatchedGame;
  readonly webhook?: WebhookOptions;
  readonly progress?: Progress;
  readonly notify?: Notify;
  readonly readOrders: () => StandingOrders;
}

/** Turns the server's events into runs until `signal` aborts. It rejects if the reason is a `UserError`. */
export async function feed(options: Feed, signal: AbortSignal): Promise<void> {
  const { server, run, clock, log, game, webhook, progress, notify, readOrders } = options;
  let orders: OrdersWatch | undefined;
  const bridge = createBridge(run, clock, log, (lost) => {
    if (lost.some(({ type }) => type === "standing_orders")) orders?.forget();
  });
  const refused = new AbortController();
  const warn = throttleLog((cause: string) => log.warn({ cause }, "the event stream is down; reconnecting"));
  const noteEnd = throttleLog(() =>
    log.info("the server ended the stream; listening again, in case play goes on"),
  );
  const end = AbortSignal.any([signal, refused.signal]);
  const alerts = game && webhook && watchAlerts(webhook, game, log);
  function onConnection(isUp: boolean, heartbeatMs?: number | null): void {
    game?.().liveState.set({ connection: { isUp, at: Date.now() }, ...(heartbeatMs && { heartbeatMs }) });
    progress?.onConnection(isUp);
    if (!end.aborted) alerts?.look();
  }
  let hasOpened = false;

  const listener: StreamListener = {
    heartbeatMs: game?.().liveState.heartbeatMs,
    notify,
    onHeartbeat: (measuredMs) => onConnection(true, measuredMs),
    onOpen() {
      hasOpened = true;
      log.info("listening to the server");
      onConnection(true);
      bridge.push(GAP);
      orders ??= watchStandingOrders(readOrders, bridge, signal, log);
    },
    onGarbledPhase: () => bridge.push(GAP),
    onUnknownPhase: (name) => bridge.push({ type: "unknown_phase", data: { name } }),
    onEvent(event) {
      // An order that was set a moment ago must reach this phase's decisions.
      if (event.type === "game_started" || event.type === "game_phase_changed") orders?.look();
      const message = messageFromEvent(event);
      if (message) bridge.push(message);
    },
    onUnknownEvent: (event) => bridge.push(messageFromUnknownEvent(event)),
    onDrop(error, hasEnded) {
      // Once we are playing, even a refusal may pass. One that lasts is for `watchKey`.
      const refusal = hasOpened ? undefined : explainRefusal(server, error);
      if (refusal) return refused.abort(refusal);
      if (hasEnded) noteEnd();
      else warn(error.message);
      onConnection(false);
    },
  };
  await followEvents(server, listener, end, log);
  onConnection(false);
  const failure = end.reason instanceof UserError ? end.reason : undefined;
  await Promise.all([bridge.stop(), alerts?.stop(failure)]);
  if (failure) throw failure;
}
