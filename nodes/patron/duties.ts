import type { Message, Outgoing } from "../../memory/messages.ts";
import type { BrigadeUpdate } from "../../memory/state.ts";
import type { Dependencies } from "../dependencies.ts";
import { agenda } from "./agenda.ts";
import {
  onEventsMissed,
  onGameStarted,
  onLocated,
  onPhaseChanged,
  onPhaseOverdue,
  onReset,
} from "./clock.ts";
import { openEarly, setDoor } from "./door.ts";
import { decideEscalation } from "./escalation.ts";
import { locate } from "./locate.ts";

/** What the Patron does himself: he keeps the clock, sets each phase's work and holds the door. */
export async function attend(message: Message, deps: Dependencies): Promise<BrigadeUpdate> {
  return { sent: await dutyFor(message, deps) };
}

function dutyFor({ type, data }: Message, deps: Dependencies): Outgoing[] | Promise<Outgoing[]> {
  switch (type) {
    case "game_started":
      return onGameStarted(data.turn_id, deps);
    case "game_phase_changed":
      return onPhaseChanged(data.phase, deps);
    case "game_reset":
      return onReset(deps);
    case "events_missed":
      return onEventsMissed(deps);
    case "phase_overdue":
      return onPhaseOverdue(data, deps);
    case "located":
      return onLocated(data, deps);
    case "locate":
      return locate(deps);
    case "phase_change":
      return agenda(data, deps);
    case "bids_placed":
      return openEarly(deps);
    case "menu_ready":
      return setDoor(data.dishes > 0, `${data.dishes} dishes can be cooked`, deps);
    case "close_request":
      return deps.memory.liveState.isOpen ? setDoor(false, data.reason, deps) : [];
    case "strategic_escalation":
      return decideEscalation(data, deps);
    default:
      return [];
  }
}
