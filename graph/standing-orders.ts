import { isEqual } from "es-toolkit";
import type { Logger } from "pino";
import type { StandingOrders } from "../game/standing-orders.ts";
import { throttleLog } from "../memory/throttle-log.ts";
import type { Bridge } from "./bridge.ts";

const LOOK_EVERY_MS = 250;

export interface OrdersWatch {
  look(): void;
  /** The last orders never reached the graph, so the next look sends them again. */
  forget(): void;
}

/**
 * Brings a person's orders into the graph as a message, so that a recording holds them like any event. It looks
 * now and then until `signal` aborts, and whenever it is told to.
 */
export function watchStandingOrders(
  read: () => StandingOrders,
  bridge: Pick<Bridge, "push">,
  signal: AbortSignal,
  log: Logger,
): OrdersWatch {
  const warn = throttleLog((err: unknown) =>
    log.warn({ err }, "cannot read the standing orders; the last ones stand"),
  );
  let last: StandingOrders | undefined;
  function look(): void {
    try {
      const orders = read();
      if (!isEqual(orders, last)) bridge.push({ type: "standing_orders", data: { orders } });
      last = orders;
    } catch (error) {
      warn(error);
    }
  }
  const timer = setInterval(look, LOOK_EVERY_MS).unref();
  signal.addEventListener("abort", () => clearInterval(timer));
  look();
  return {
    look,
    forget() {
      last = undefined;
    },
  };
}
