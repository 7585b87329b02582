import { range } from "es-toolkit";
import { type Catalog, createCatalog } from "../../../game/catalog.ts";
import { type Phase, USUAL_PHASE_MS } from "../../../game/phases.ts";
import { seededRandom } from "../../../game/random.ts";
import { STARTING_BALANCE, STARTING_REPUTATION } from "../../../game/rules.ts";
import type { Recipe } from "../../../game/wire.ts";
import { createFailSafeEngine, createStrategyEngine, type Failure } from "../../../strategy/engine.ts";
import type { Strategy } from "../../../strategy/strategy.ts";
import type { ChangeOptions } from "../changes/change.ts";
import { planChange } from "../changes/kinds.ts";
import { pick } from "../draw.ts";
import type { FullExtension } from "../extension.ts";
import { generateRecipes } from "../recipes/generate.ts";
import type { Contender } from "../rivals/contender.ts";
import { CORNERED_SUPPLY, REACTING_RIVALS } from "../rivals/reacting/reacting.ts";
import { STYLES, styleOf } from "../rivals/styles.ts";
import { Switches } from "../switches.ts";
import { DEFAULT_WORLD } from "../world.ts";
import { openAudit } from "./audit.ts";
import type { Customer, Game, GameState, Setup, Team } from "./state.ts";
import { announce } from "./table.ts";

export interface GameOptions extends Partial<Omit<Setup, "switches" | "phaseMs" | "reactingNames">> {
  /** Strategies that play as rivals, beside those with a fixed style. */
  readonly reacting?: readonly Strategy[];
  /** With this, a built-in strategy takes a turn in which one of them fails. Without it, the error is thrown. */
  readonly onRivalFailure?: (failure: Failure) => void;
  readonly extensions?: readonly FullExtension[];
  readonly recipes?: readonly Recipe[];
  readonly changes?: readonly ChangeOptions[];
  readonly switches?: Partial<Switches>;
  readonly phaseMs?: Partial<Record<Phase, number>>;
}

const GIVEN_NAMES =
  "Ilya Noor Odile Pax Quill Runa Sefa Tycho Uma Vesna Wren Xeno Yara Zoë Niccolò Ansel".split(" ");
const FAMILY_NAMES =
  "Altair Brume Corvo D'Orsa Eridan Faro Gale Halley Izar Juno Kepler Lyre Mizar Nadir".split(" ");
/** Against a crowd of 245, one in four orders comes from someone who has already eaten in that turn. */
const CUSTOMERS_PER_ORDER = 2;

function drawCustomers({ seed, world }: Setup, { ingredients }: Catalog): Customer[] {
  const random = seededRandom(seed, "customers");
  return range(1, Math.max(100, Math.round(world.demand.crowd * CUSTOMERS_PER_ORDER)) + 1).map((id) => ({
    id,
    name: `${pick(GIVEN_NAMES, random())} ${pick(FAMILY_NAMES, random())}`,
    intolerance: pick(ingredients, random()),
  }));
}

function buildTeam(id: number, rival: number | null, { firstTurn, rivals, reactingNames }: Setup): Team {
  const strategy = rival === null ? undefined : reactingNames[rival - rivals];
  return {
    id,
    name: rival === null ? `Seat ${id}` : (strategy ?? styleOf(rival).name),
    rival,
    reacts: strategy !== undefined,
    balance: STARTING_BALANCE,
    reputation: STARTING_REPUTATION,
    isOpen: false,
    menu: [],
    bids: [],
    stock: {},
    unclaimed: {},
    kitchen: [],
    pull: [],
    audit: openAudit(firstTurn - 1, STARTING_BALANCE),
    pastAudits: [],
  };
}

function setUp(setup: Setup, catalog: Catalog, startsAt: number): GameState {
  const rivals = setup.rivals + setup.reactingNames.length;
  const rivalIds = range(1, rivals + setup.seats.length + 1)
    .filter((id) => !setup.seats.includes(id))
    .slice(0, rivals);
  return {
    setup,
    now: 0,
    turn: setup.firstTurn - 1,
    skipped: 0,
    phase: "stopped",
    isOver: false,
    lastId: 0,
    queue: [{ at: startsAt, what: { kind: "phase", phase: "speaking" } }],
    outbox: [],
    teams: [
      ...rivalIds.map((id, rival) => buildTeam(id, rival, setup)),
      ...setup.seats.map((id) => buildTeam(id, null, setup)),
    ],
    customers: drawCustomers(setup, catalog),
    orders: [],
    bidRows: [],
    entries: [],
    offers: [],
    changes: [],
  };
}

function contendersOf(
  { teams, setup }: GameState,
  { reacting = [], onRivalFailure }: GameOptions,
): Contender[] {
  return teams
    .filter((team) => team.reacts)
    .map(({ id }, index) => {
      const [strategy, seed] = [reacting[index] as Strategy, `${setup.seed}/${id}`];
      const engine = onRivalFailure
        ? createFailSafeEngine(strategy, seed, onRivalFailure)
        : createStrategyEngine(strategy, seed);
      return { id, engine, records: [] };
    });
}

/** A game at time 0, stopped, with its first turn due at once. */
export function createGame(options: GameOptions = {}): Game {
  const catalog = createCatalog(options.recipes ?? generateRecipes());
  const { world: drawn = DEFAULT_WORLD, reacting = [] } = options;
  const isCornered = drawn.supply === null && reacting.some((rival) => rival === REACTING_RIVALS.cornerer);
  const world = isCornered ? { ...drawn, supply: CORNERED_SUPPLY } : drawn;
  const setup: Setup = {
    seed: options.seed ?? 1,
    world,
    switches: Switches.parse({
      ...(world.hidesRivalMeals && { rivalMeals: "refused" }),
      ...options.switches,
    }),
    seats: options.seats ?? [1],
    autoServe: options.autoServe ?? false,
    rivals: options.rivals ?? STYLES.length,
    reactingNames: reacting.map(({ name }) => name),
    firstTurn: options.firstTurn ?? 1,
    turns: options.turns ?? 12,
    phaseMs: { ...USUAL_PHASE_MS, ...options.phaseMs },
    epochMs: options.epochMs ?? Date.UTC(2026, 2, 1),
  };
  const state = { ...setUp(setup, catalog, 0), changes: (options.changes ?? []).map(planChange) };
  return { catalog, state, contenders: contendersOf(state, options), extensions: options.extensions ?? [] };
}

/** Everyone starts again from the first turn, after a pause. */
export function restartGame(game: Game): void {
  const { setup, now, lastId, outbox, changes } = game.state;
  Object.assign(game.state, setUp(setup, game.catalog, now + setup.phaseMs.stopped), {
    now,
    lastId,
    outbox,
    changes,
  });
  for (const contender of game.contenders) contender.records = [];
}

/** A restart that the players are told of. */
export function resetGame(game: Game): void {
  restartGame(game);
  announce(game, "game_reset", {});
}
