import { remove } from "es-toolkit";
import { onTestFinished, vi } from "vitest";
import { generateRecipes } from "../recipes/generate.ts";
import { callTool } from "../rules/calls.ts";
import { advancePhase } from "../rules/clock.ts";
import { createGame } from "../rules/create.ts";
import { teamOf } from "../rules/table.ts";
import { createArena } from "../server/arena.ts";

export const recipes = generateRecipes();
export const [DISH, OTHER_DISH] = recipes.map(({ name }) => name);
export const [SPICE, HERB] = Object.keys(recipes[0].ingredients);

/** Plays on to the next start of this phase, and returns the events on the way. */
export function until(game, phase) {
  const events = [];
  do events.push(...advancePhase(game).map(({ event }) => event));
  while (game.state.phase !== phase);
  return events;
}

/** Two seats and no rivals, as this phase begins. `call` returns a refusal's text, or nothing. */
export function gameAt(phase, options = {}) {
  const game = createGame({ recipes, rivals: 0, seats: [1, 2], ...options });
  const events = until(game, phase);
  function call(name, args, seat = 1) {
    const { isError, text } = callTool(game, seat, name, args);
    return isError ? text : undefined;
  }
  return { game, events, call, seat: teamOf(game, 1) };
}

/** Phases so long that only `endPhase` ends them, however slow the machine. */
export const UNHURRIED = { speaking: 1e8, closed_bid: 1e8, waiting: 1e8, stopped: 1e8 };

export function endPhase(arena) {
  arena.act(({ state }) => {
    const [next] = remove(state.queue, ({ what }) => what.kind === "phase");
    state.queue.unshift({ ...next, at: state.now });
  });
}

export function stockUp(seat) {
  for (const { ingredients } of recipes) for (const name in ingredients) seat.stock[name] = 500;
}

/** An arena on virtual time, with no socket. */
export function openArena(options = {}) {
  vi.useFakeTimers();
  const arena = createArena({ recipes, rivals: 0, seats: [1, 2], start: "now", ...options });
  onTestFinished(() => {
    arena.stop();
    vi.useRealTimers();
  });
  const request = (path, { seat = 1, headers, ...init } = {}) =>
    arena.fetch(`http://arena.invalid${path}`, {
      ...init,
      headers: { "x-api-key": arena.seats[seat - 1]?.key ?? "wrong", ...headers },
    });
  const callTool = (name, args, init) =>
    request("/mcp", {
      method: "POST",
      headers: { accept: "application/json, text/event-stream", "content-type": "application/json" },
      body: JSON.stringify({
        jsonrpc: "2.0",
        id: 1,
        method: "tools/call",
        params: { name, arguments: args },
      }),
      ...init,
    });

  /** Gathers a seat's stream as it comes. */
  async function listen(seat = 1) {
    const stream = { lines: [], state: "open" };
    const { body } = await request(`/events/${seat}`, { seat });
    const sink = new WritableStream({ write: (text) => void stream.lines.push(text.slice(6).trim()) });
    body
      .pipeThrough(new TextDecoderStream())
      .pipeTo(sink)
      .then(
        () => Object.assign(stream, { state: "ended" }),
        () => Object.assign(stream, { state: "broken" }),
      );
    return stream;
  }
  return { arena, request, callTool, listen };
}
