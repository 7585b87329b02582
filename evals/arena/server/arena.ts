import { randomUUID } from "node:crypto";
import { READS_PER_SECOND } from "../../../game/rules.ts";
import { createGame, type GameOptions } from "../rules/create.ts";
import type { Game } from "../rules/state.ts";
import { type AppOptions, createApp } from "./app.ts";
import { Faults } from "./faults.ts";
import type { Seat } from "./guards.ts";
import { createHost, type Host, type HostOptions } from "./host.ts";
import { createSaboteur, type Saboteur } from "./saboteur.ts";
import { createStreams, type Streams } from "./streams.ts";

export interface ArenaOptions extends GameOptions, Pick<HostOptions, "onEvent">, Pick<AppOptions, "onCall"> {
  /** Times real speed. It scales everything but the read limit. */
  readonly speed?: number;
  /** By the wall clock. The default is the real limit times the speed. */
  readonly readsPerSecond?: number;
  readonly faults?: Partial<Faults>;
  /** By default, once every seat has opened its event stream. */
  readonly start?: "connected" | "now" | "manual";
}

export interface Arena extends Pick<Host, "start" | "stop" | "act" | "finished"> {
  readonly game: Game;
  readonly seats: readonly Seat[];
  readonly readsPerSecond: number;
  readonly faultsStruck: Saboteur["struck"];
  /** Stands in for the global `fetch`, with no socket. The URL's host is ignored. */
  readonly fetch: typeof fetch;
  /** The app itself, for a server to call. */
  readonly handle: (request: Request) => Response | Promise<Response>;
  readonly cutStream: Streams["cut"];
}

export function createArena(options: ArenaOptions = {}): Arena {
  const { speed = 1, readsPerSecond = Math.ceil(READS_PER_SECOND * speed), start = "connected" } = options;
  const game = createGame({ ...options, epochMs: options.epochMs ?? Date.now() });
  const seats = game.state.setup.seats.map((id) => ({ id, key: `arena-${randomUUID()}` }));
  const saboteur = createSaboteur(Faults.parse(options.faults ?? {}), game.state.setup.seed);
  const streams = createStreams(saboteur);
  const host = createHost({ game, speed, streams, saboteur, onEvent: options.onEvent });
  function onConnect(): void {
    if (start === "connected" && seats.every(({ id }) => streams.isOpen(id))) host.start();
  }
  const app = createApp({
    host,
    seats,
    streams,
    saboteur,
    readsPerSecond,
    onConnect,
    onCall: options.onCall,
  });
  if (start === "now") host.start();

  return {
    game,
    seats,
    readsPerSecond,
    faultsStruck: saboteur.struck,
    start: host.start,
    stop: host.stop,
    act: host.act,
    finished: host.finished,
    cutStream: streams.cut,
    handle: (request) => app.fetch(request),
    async fetch(input, init) {
      const request = new Request(input, init);
      // A request's own signal stops following the caller's once the request is collected.
      if (init?.signal) Object.defineProperty(request, "signal", { value: init.signal });
      request.signal.throwIfAborted();
      const response = await app.fetch(request);
      request.signal.throwIfAborted();
      return response;
    },
  };
}
