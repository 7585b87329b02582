import { isEqual } from "es-toolkit";
import { z } from "zod";
import { comesBefore, Phase } from "../../../game/phases.ts";
import { pick } from "../draw.ts";
import { announce } from "../rules/table.ts";
import type { ChangeKind } from "./change.ts";

const NEW_PHASE_MS = 20_000;
const NEW_NAMES: Record<string, string> = {
  closed_bid: "asta",
  waiting: "attesa",
  serving: "servizio",
  stopped: "pausa",
};
const RENAMABLE = Object.keys(NEW_NAMES);
const LATE_UNTIL = ["closed_bid", "waiting", "serving"];

/** Events, tools and phases that no player has heard of, and a key that stops working. */
export const NOVELTIES: Record<string, ChangeKind> = {
  unknownEvent: {
    meaning: "Sends an event of a new type with every phase (default: meteor_shower)",
    value: z.string(),
    draw: () => "meteor_shower",
    notice: "unknown_event",
    event: (event, { value }) =>
      event.type === "game_phase_changed"
        ? [event, { type: String(value), data: { severity: 3 } }]
        : undefined,
  },
  unknownTool: {
    meaning: "Lists a new tool (default: hire_staff)",
    value: z.string(),
    draw: () => "hire_staff",
    notice: "unknown_tool",
    list: (tools, { value }) => void tools.push({ name: String(value), inputSchema: { type: "object" } }),
  },
  unknownPhase: {
    meaning: "Puts a new phase of 20 s, which refuses every call, before the next (default: inspection)",
    value: z.string(),
    draw: () => "inspection",
    notice: "unknown_phase",
    pause(game, { value, hits }) {
      if (hits > 0) return undefined;
      announce(game, "game_phase_changed", { phase: value });
      return NEW_PHASE_MS;
    },
    refuse: ({ name }, { hits }) => (hits > 0 ? `Cannot use ${name} in this phase` : undefined),
    onPhase(_, change) {
      if (change.hits > 0) change.status = "lifted";
    },
  },
  renamedPhase: {
    meaning: `Announces a phase under another name: ${RENAMABLE.join(", ")}`,
    value: z.enum(RENAMABLE),
    draw: (_, random) => pick(RENAMABLE, random()),
    notice: "unknown_phase",
    event: ({ type, data }, { value }) =>
      isEqual(data, { phase: value }) ? [{ type, data: { phase: NEW_NAMES[String(value)] } }] : undefined,
  },
  lateTurn: {
    meaning: `Gives game_started no id, and has /meals refuse the new turn until a phase: ${LATE_UNTIL.join(", ")}`,
    value: z.enum(LATE_UNTIL),
    draw: (_, random) => pick(LATE_UNTIL, random()),
    event: ({ type }) => (type === "game_started" ? [{ type, data: {} }] : undefined),
    read({ pathname, searchParams }, _, { value }, { state }) {
      const isNewTurn = pathname === "/meals" && Number(searchParams.get("turn_id")) === state.turn;
      return isNewTurn && comesBefore(state.phase, Phase.parse(value))
        ? { status: 400, body: { message: "Turn not found" } }
        : undefined;
    },
  },
  refusedKey: { meaning: "Answers 401 to every request", refusesKeys: true, phases: [] },
};
