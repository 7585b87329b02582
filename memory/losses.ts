import { groupBy, intersection, isEqual } from "es-toolkit";
import { shortfall } from "../game/stock.ts";
import type { LossCause } from "./causes.ts";
import type { GameMemory } from "./memory.ts";
import { platesWanted, type ServiceState } from "./service.ts";
import type { Ticket } from "./tables/operating.ts";

/** Writes on each waiting ticket what its dish lacks. Only a shortage that was seen here is ever blamed for a loss. */
export function noteShortages({ service, ledger, catalog, liveState }: GameMemory): void {
  if (!ledger?.won) return;
  const waiting = service.tickets.filter(({ outcome }) => outcome === "waiting");
  for (const [dish, tickets] of Object.entries(groupBy(waiting, (ticket) => ticket.interpretedDish ?? ""))) {
    const lacking = Object.keys(shortfall(catalog.byName.get(dish)?.ingredients ?? {}, liveState.stock));
    // The plates that there are go to the oldest orders.
    const plated = tickets.length - platesWanted(service, dish);
    for (const [place, ticket] of tickets.entries()) {
      // What ran out later is not what kept this customer waiting.
      const first = intersection(ticket.missing ?? [], lacking);
      const missing = place < plated || lacking.length === 0 ? null : first.length > 0 ? first : lacking;
      if (!isEqual(missing, ticket.missing)) service.updateTicket(ticket, { missing });
    }
  }
}

/** Ends the tickets of customers who have left. `unlisted` are those whose id came only now, or never. */
export function loseTickets(
  service: ServiceState,
  tickets: readonly Ticket[],
  unlisted: readonly Ticket[],
): void {
  // All are judged first, since one who leaves frees a plate for the next.
  const judged = tickets.map((ticket) => ({
    ticket,
    cause: causeOf(service, ticket, unlisted.includes(ticket)),
  }));
  for (const { ticket, cause } of judged)
    service.updateTicket(ticket, {
      outcome: "lost",
      cause,
      missing: cause === "no_stock" ? ticket.missing : null,
    });
}

function causeOf(service: ServiceState, ticket: Ticket, isUnlisted: boolean): LossCause {
  if (ticket.cause) return ticket.cause;
  const dish = ticket.interpretedDish ?? "";
  if (platesWanted(service, dish) > 0) {
    if (ticket.missing) return "no_stock";
    if (service.plates.findLast((plate) => plate.dish === dish)?.status === "refused") return "refused";
  }
  if (!service.followed.has(ticket)) return "away";
  if (ticket.outcome === "reading") return "unread";
  return isUnlisted ? "unlisted" : "late";
}
