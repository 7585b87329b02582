import type { MiddlewareHandler } from "hono";
import { isUnreachable, refusesKeys } from "../changes/apply.ts";
import { pick } from "../draw.ts";
import { teamOf } from "../rules/table.ts";
import { REQUEST_FAULTS } from "./faults.ts";
import type { Host } from "./host.ts";
import type { Saboteur } from "./saboteur.ts";

export interface Seat {
  readonly id: number;
  readonly key: string;
}

export interface Seated {
  Variables: { seat: number };
}

const SLOW_MS = 3000;
const HANG_MS = 60_000;
const TOO_MANY = { message: "Too many requests" };

export function checkKey(host: Host, seats: readonly Seat[]): MiddlewareHandler<Seated> {
  return async (c, next) => {
    if (host.act(isUnreachable)) return c.json({ message: "Service unavailable" }, 503);
    const seat = seats.find(({ key }) => key === c.req.header("x-api-key"));
    if (!seat || host.act(refusesKeys)) return c.json({ message: "Invalid API key" }, 401);
    c.set("seat", seat.id);
    return next();
  };
}

/** At most so many reads by one seat in any second of the wall clock. */
export function limitReads(host: Host, perSecond: number): MiddlewareHandler<Seated> {
  const recent = new Map<number, number[]>();
  return async (c, next) => {
    const now = performance.now();
    const times = (recent.get(c.var.seat) ?? []).filter((time) => time > now - 1000);
    if (times.length >= perSecond) {
      host.act((game) => teamOf(game, c.var.seat).audit.rateLimited++);
      return c.json(TOO_MANY, 429);
    }
    recent.set(c.var.seat, [...times, now]);
    return next();
  };
}

export function injectFaults(host: Host, saboteur: Saboteur): MiddlewareHandler<Seated> {
  return async (c, next) => {
    const { seat } = c.var;
    const fault = saboteur.strike(seat, REQUEST_FAULTS);
    if (fault === "tooManyRequests") return c.json(TOO_MANY, 429);
    if (fault === "serverError") return c.text("Server error", pick([500, 502, 503], saboteur.draw(seat)));
    if (fault === "hang") {
      await host.wait(HANG_MS, c.req.raw.signal);
      return c.text("Gateway timeout", 504);
    }
    if (fault === "slow") await host.wait(saboteur.draw(seat) * SLOW_MS, c.req.raw.signal);
    await next();
    if (fault === "lostReply")
      c.res = new Response("Bad gateway", { status: 502, headers: { "content-type": "text/plain" } });
    return undefined;
  };
}
