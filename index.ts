// The package's API. The command line is the usual way in; this is for a strategy or an experiment of your own.

export { type ArenaSeat, defineExtension, type FullExtension } from "./evals/arena/extension.ts";
export { generateRecipes } from "./evals/arena/recipes/generate.ts";
export { type Audit, profitOf } from "./evals/arena/rules/audit.ts";
export { auditsOf, type Standing, standings } from "./evals/arena/rules/results.ts";
export { type Arena, type ArenaOptions, createArena } from "./evals/arena/server/arena.ts";
export { type ServedArena, serveArena } from "./evals/arena/server/serve.ts";
export { drawWorld, FAMILIES, type World } from "./evals/arena/world.ts";
export type { Toolkit } from "./evals/extension-toolkit.ts";
export { playVirtualGame, type VirtualGame, type VirtualGameOptions } from "./evals/virtual/game.ts";
export type { Catalog } from "./game/catalog.ts";
export { canCook, type Stock } from "./game/stock.ts";
export type { Recipe } from "./game/wire.ts";
export { type DependencyOptions, openDependencies } from "./graph/dependencies.ts";
export { createPlayer, type Player, type PlayerOptions } from "./graph/player.ts";
export { createGraph, type Graph } from "./graph/supervisor.ts";
export { openCheckpoints, openDatabase } from "./memory/database.ts";
export { DEFAULT_FLAGS, type Dependencies } from "./nodes/dependencies.ts";
export { type Message, outgoing } from "./nodes/messages.ts";
export type { BrigadeState, Update } from "./nodes/state.ts";
export { type Provider, withDependencies } from "./nodes/step.ts";
export { adaptive } from "./strategy/adaptive/adaptive.ts";
export { fitBasket } from "./strategy/basket.ts";
export { classic } from "./strategy/classic.ts";
export type { Plan } from "./strategy/plan.ts";
export type { Parameter, Service, Situation, Strategy, TurnRecord } from "./strategy/strategy.ts";
