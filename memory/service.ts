import type { Plate, Ticket } from "./tables/operating.ts";
import type { Tables } from "./tables/tables.ts";

/**
 * One turn's tickets and plates. Any plate of a dish fits any ticket for it, so the two meet only
 * when a plate is served. Each change is stored before the call that it stands for is sent.
 */
export interface ServiceState {
  /** Oldest first, like `plates`. */
  readonly tickets: readonly Readonly<Ticket>[];
  readonly plates: readonly Readonly<Plate>[];
  /** Plates whose call awaits its reply. One that is `firing` or `serving` and not here is in doubt. */
  readonly inFlight: Set<Plate>;
  /** For each plate announced so far: the time that it took, over the time that its recipe gives. */
  readonly cookingPaces: number[];
  /** How many orders the stream has announced; NaN once a gap has spoilt the count. */
  ordersHeard: number;
  /** The tickets that we have followed with no gap since their customer came. */
  readonly followed: Set<Ticket>;
  /** What the last look at the balance showed. A restart forgets it. */
  lastCheck?: PaymentCheck;
  /** The words in which the server last refused to cook. */
  kitchenRefusal?: string;
  /** When the last read of `/meals` began. */
  mealsReadAt: number;
  /** The tickets whose plate is held for a fresh read of `/meals`, and since when. */
  readonly heldSince: Map<Ticket, number>;
  now(): number;
  addTicket(clientName: string, orderText: string): Ticket;
  updateTicket(ticket: Ticket, change: Partial<Ticket>): void;
  addPlate(dish: string, status: Plate["status"]): Plate;
  updatePlate(plate: Plate, change: Partial<Plate>): void;
  /** Call it before a read. The result lists the plates that have moved since, which the read may miss. */
  watch(): () => Plate[];
}

export interface PaymentCheck {
  readonly reputation: number;
  /** The turn's unexplained money so far. */
  readonly unexplained: number;
  /** The price of the plates that went unpaid among others like them, so that no ticket can be named. */
  readonly unpaid: number;
  readonly served: ReadonlySet<Ticket>;
}

export function loadService(tables: Tables, turnId: number, now: () => number): ServiceState {
  const tickets = tables.service_log.find({ turnId }, { orderBy: "ticketId" });
  const plates = tables.plates.find({ turnId }, { orderBy: "plateId" });
  const inFlight = new Set<Plate>();
  const moves: Plate[] = [];

  function updateTicket(ticket: Ticket, change: Partial<Ticket>): void {
    tables.service_log.put(Object.assign(ticket, change));
  }

  function updatePlate(plate: Plate, change: Partial<Plate>): void {
    moves.push(plate);
    tables.plates.put(Object.assign(plate, change));
  }

  return {
    now,
    tickets,
    plates,
    inFlight,
    cookingPaces: [],
    ordersHeard: 0,
    followed: new Set(),
    mealsReadAt: 0,
    heldSince: new Map(),
    updateTicket,
    updatePlate,
    addTicket(clientName, orderText) {
      const ticket: Ticket = {
        turnId,
        ticketId: (tickets.at(-1)?.ticketId ?? 0) + 1,
        mealId: null,
        mealPosition: null,
        clientId: null,
        clientName,
        orderText,
        interpretedDish: null,
        readBy: null,
        intolerances: [],
        outcome: "reading",
        note: null,
        refusals: 0,
        price: null,
        paid: null,
        timestamp: now(),
        servedAt: null,
        cause: null,
        missing: null,
      };
      // It is stored by the update that says how the order was read.
      tickets.push(ticket);
      return ticket;
    },
    addPlate(dish, status) {
      const plateId = (plates.at(-1)?.plateId ?? 0) + 1;
      const plate: Plate = {
        turnId,
        plateId,
        dish,
        status,
        ticketId: null,
        firedAt: now(),
        readyAt: null,
      };
      plates.push(plate);
      updatePlate(plate, {});
      return plate;
    },
    watch() {
      const start = moves.length;
      return () => [...new Set([...moves.slice(start), ...inFlight])];
    },
  };
}

/** Its customer is still in the restaurant. */
export function isSeated({ outcome }: Ticket): boolean {
  return outcome !== "served" && outcome !== "lost";
}

export function isInDoubt(service: ServiceState, plate: Plate): boolean {
  return (plate.status === "firing" || plate.status === "serving") && !service.inFlight.has(plate);
}

/** How many more plates of the dish its waiting customers need. */
export function platesWanted(service: ServiceState, dish: string): number {
  let wanted = 0;
  for (const ticket of service.tickets)
    if (ticket.outcome === "waiting" && ticket.interpretedDish === dish) wanted++;
  for (const { dish: cooked, status } of service.plates) {
    if (cooked === dish && (status === "firing" || status === "cooking" || status === "ready")) wanted--;
  }
  return wanted;
}

/**
 * The oldest ticket that a plate of the dish may go to. The server may give a plate to a customer's oldest
 * meal whatever it is, so a second order waits for the first.
 */
export function nextToServe(service: ServiceState, dish: string): Ticket | undefined {
  const isHeld = (ticket: Ticket): boolean =>
    service.tickets.some(
      (other) =>
        other.clientId === ticket.clientId &&
        isSeated(other) &&
        (other.mealPosition ?? 0) < (ticket.mealPosition ?? 0),
    );
  return service.tickets.find(
    (ticket) =>
      ticket.outcome === "waiting" &&
      ticket.interpretedDish === dish &&
      ticket.clientId !== null &&
      !isHeld(ticket),
  );
}

export function hasPlateToServe(service: ServiceState): boolean {
  return service.plates.some((plate) => plate.status === "ready" && nextToServe(service, plate.dish));
}

/** The dishes that have been ordered and not yet fired. */
export function dishesWanted(service: ServiceState): string[] {
  const waiting = service.tickets.flatMap(
    (ticket) => (ticket.outcome === "waiting" && ticket.interpretedDish) || [],
  );
  return [...new Set(waiting)].filter((dish) => platesWanted(service, dish) > 0);
}

export function markServed(service: ServiceState, ticket: Ticket): void {
  if (ticket.outcome === "served") return;
  service.updateTicket(ticket, { outcome: "served", servedAt: service.now(), cause: null, missing: null });
  const plate = service.plates.find(
    ({ ticketId, status }) => ticketId === ticket.ticketId && status === "serving",
  );
  if (plate) service.updatePlate(plate, { status: "served" });
}

/** Takes back a plate that did not reach its customer. */
export function recallPlate(service: ServiceState, plate: Plate, status: "ready" | "cooking"): void {
  const ticket = service.tickets.find(({ ticketId }) => ticketId === plate.ticketId);
  if (ticket?.outcome === "serving") service.updateTicket(ticket, { outcome: "waiting" });
  service.updatePlate(plate, { status, ticketId: null });
}
