import { delay, sumBy } from "es-toolkit";
import { STRATEGIES } from "../../strategy/registry.ts";
import { createModel } from "../../tools/model/client.ts";
import { STEADY_WORLD } from "../arena/world.ts";
import { playVirtualGame } from "../virtual/game.ts";

/** A short virtual game of the real graph. It takes `playVirtualGame`'s options, and a strategy's name too. */
export function play({ strategy = "adaptive", arena = {}, ...options } = {}) {
  return playVirtualGame({
    strategy: STRATEGIES[strategy] ?? strategy,
    arena: { turns: 2, world: STEADY_WORLD, ...arena },
    ...options,
  });
}

/** A `rig` that gives the player the real model client, talking to a local endpoint. */
export function withModel(endpoint, { maxRealMs = 10_000, ...settings } = {}) {
  return (options, clock) => {
    const exchange = async (url, init) => {
      const response = await fetch(url, init);
      return new Response(await response.arrayBuffer(), response);
    };
    const model = {
      baseUrl: endpoint.url,
      large: "large",
      small: "small",
      tokensPerTurn: 30_000,
      // For an endpoint that hangs, pass a small `maxRealMs`.
      fetch: (url, init) => clock.hold(exchange(url, init), maxRealMs),
      ...settings,
    };
    return { ...options, connectModel: async (onCall) => createModel({ ...model, onCall }) };
  };
}

/** Waits, in a script, until the arena is in that phase of that turn. */
export async function until({ arena }, turn, phase) {
  const now = () => arena.act(({ state }) => state);
  while (!(now().turn === turn && now().phase === phase)) {
    if (now().isOver) throw new Error(`turn ${turn} had no ${phase} phase`);
    await delay(100);
  }
}

export const total = (audits, field) => sumBy(audits, (audit) => audit[field]);
