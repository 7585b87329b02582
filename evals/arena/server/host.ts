import { once, sum } from "es-toolkit";
import { isUnreachable } from "../changes/apply.ts";
import { advanceTo, nextDueAt } from "../rules/clock.ts";
import { resetGame } from "../rules/create.ts";
import type { Delivery, Game } from "../rules/state.ts";
import { STREAM_FAULTS } from "./faults.ts";
import type { Saboteur } from "./saboteur.ts";
import type { Streams } from "./streams.ts";

const HEARTBEAT_MS = 15_000;
/** The streams outlast the last turn by this much game time. */
const FAREWELL_MS = 3000;

export interface HostOptions {
  readonly game: Game;
  readonly speed: number;
  readonly streams: Streams;
  readonly saboteur: Saboteur;
  readonly onEvent?: (delivery: Delivery, wasSent: boolean) => void;
}

/** Ties game time to the wall clock. */
export interface Host {
  /** Resolves when the last turn stops, or on `stop`. */
  readonly finished: Promise<void>;
  start(): void;
  stop(): void;
  /** Brings the game up to now, does this to it, and sends the events. */
  act<Result>(action: (game: Game) => Result): Result;
  /** Waits this much game time, or until the signal or `stop`. */
  wait(gameMs: number, signal: AbortSignal): Promise<void>;
}

export function createHost({ game, speed, streams, saboteur, onEvent }: HostOptions): Host {
  const { seats, phaseMs } = game.state.setup;
  const pending = new Map<NodeJS.Timeout, () => void>();
  let status: "ready" | "running" | "stopped" = "ready";
  let origin = 0;
  let alarm: NodeJS.Timeout | undefined;
  let sabotagedTurn = game.state.turn;
  let finish = (): void => {};
  const finished = new Promise<void>((resolve) => {
    finish = resolve;
  });

  function after(gameMs: number, action: () => void, onStop = (): void => {}): void {
    const timer = setTimeout(() => {
      pending.delete(timer);
      action();
    }, gameMs / speed);
    pending.set(timer, onStop);
  }

  function send(delivery: Delivery): void {
    if (isUnreachable(game)) streams.cut(delivery.seat, "streamDrop");
    const wasSent = streams.send(delivery.seat, delivery.event);
    onEvent?.(delivery, wasSent);
  }

  function beat(): void {
    for (const seat of seats) send({ seat, event: { type: "heartbeat", data: { ts: Date.now() } } });
    after(HEARTBEAT_MS, beat);
  }

  function sabotageTurn(): void {
    sabotagedTurn = game.state.turn;
    const turnMs = sum(Object.values(phaseMs)) - phaseMs.stopped;
    for (const seat of seats) {
      const fault = saboteur.strike(seat, STREAM_FAULTS);
      if (fault) after(saboteur.draw(seat) * turnMs, () => streams.cut(seat, fault));
    }
    if (!saboteur.struck.reset && saboteur.strike(0, ["reset"])) {
      after(saboteur.draw(0) * turnMs, () => game.state.isOver || act(resetGame));
    }
  }

  /** As the real server did, it sends one last event and ends the streams. Reads go on working. */
  const endGame = once(() => {
    finish();
    after(FAREWELL_MS, () => {
      for (const seat of seats) {
        send({ seat, event: { type: "raggio_cosmico", data: { reason: "The game is over" } } });
        streams.cut(seat, "streamEnd");
      }
    });
  });

  function catchUp(): void {
    if (status !== "running") return;
    for (const delivery of advanceTo(game, Math.round((performance.now() - origin) * speed))) send(delivery);
    if (game.state.phase === "stopped") sabotagedTurn = Number.NaN;
    else if (game.state.turn !== sabotagedTurn) sabotageTurn();
    clearTimeout(alarm);
    const due = nextDueAt(game);
    if (due === undefined) endGame();
    else alarm = setTimeout(catchUp, Math.ceil((due - game.state.now) / speed));
  }

  function act<Result>(action: (game: Game) => Result): Result {
    catchUp();
    const result = action(game);
    catchUp();
    return result;
  }

  after(HEARTBEAT_MS, beat);
  return {
    finished,
    act,
    start() {
      if (status !== "ready") return;
      status = "running";
      origin = performance.now() - game.state.now / speed;
      catchUp();
    },
    stop() {
      status = "stopped";
      clearTimeout(alarm);
      for (const [timer, onStop] of pending) {
        clearTimeout(timer);
        onStop();
      }
      pending.clear();
      for (const seat of seats) streams.cut(seat, "streamEnd");
      finish();
    },
    wait: (gameMs, signal) =>
      new Promise((resolve) => {
        after(gameMs, resolve, resolve);
        signal.addEventListener("abort", () => resolve(), { once: true });
      }),
  };
}
