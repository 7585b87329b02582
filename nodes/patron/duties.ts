import type { Message, Outgoing } from "../../memory/messages.ts";
import type { BrigadeUpdate } from "../../memory/state.ts";
import type { House } from "../house.ts";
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
export async function attend(message: Message, house: House): Promise<BrigadeUpdate> {
  return { sent: await dutyFor(message, house) };
}

function dutyFor({ type, data }: Message, house: House): Outgoing[] | Promise<Outgoing[]> {
  switch (type) {
    case "game_started":
      return onGameStarted(data.turn_id, house);
    case "game_phase_changed":
      return onPhaseChanged(data.phase, house);
    case "game_reset":
      return onReset(house);
    case "events_missed":
      return onEventsMissed(house);
    case "phase_overdue":
      return onPhaseOverdue(data, house);
    case "located":
      return onLocated(data, house);
    case "locate":
      return locate(house);
    case "phase_change":
      return agenda(data, house);
    case "bids_placed":
      return openEarly(house);
    case "menu_ready":
      return setDoor(data.dishes > 0, `${data.dishes} dishes can be cooked`, house);
    case "close_request":
      return house.memory.board.isOpen ? setDoor(false, data.reason, house) : [];
    case "strategic_escalation":
      return decideEscalation(data, house);
    default:
      return [];
  }
}
