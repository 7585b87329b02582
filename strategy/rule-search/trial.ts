import { isEqual } from "es-toolkit";
import type { Limits } from "../../game/limits.ts";
import type { Bounds } from "../within-limits.ts";
import type { Line, ListTool } from "./lists.ts";

/** What a diagnosis works with. */
export interface Trial {
  readonly tool: ListTool;
  readonly bounds: Bounds;
  /** The refusal's words. They only decide what is tried first. */
  readonly reason: string;
  /** Sends the lines, unless the answer is known. */
  accepts(lines: readonly Line[]): Promise<boolean>;
}

/** A rule, and the smallest refused call that shows it. */
export interface Finding {
  readonly limits: Partial<Limits>;
  readonly witness: readonly Line[];
}

const MOST_HINTS = 3;

export function numbersIn({ reason }: Trial): number[] {
  return [...new Set(reason.match(/\d+/g))].map(Number).slice(-MOST_HINTS);
}

export function isNamed({ reason }: Trial, name: string): boolean {
  return reason.toLowerCase().includes(name.toLowerCase());
}

/** Lines within the limits that we know, as part of a list that may be longer. */
export function fitPart({ tool, bounds }: Trial, lines: readonly Line[]): Line[] {
  return tool.fit(lines, { ...bounds, limits: { ...bounds.limits, minDishes: 1 } });
}

/** No trial goes beyond the limits that we know. */
export function isWithin(trial: Trial, lines: readonly Line[]): boolean {
  return isEqual(fitPart(trial, lines), lines);
}

/** Closes in on the edge between an accepted whole number and a refused one, and returns its two sides. */
export async function findEdge(
  [good, bad]: readonly [number, number],
  accepts: (value: number) => Promise<boolean>,
  hints: readonly number[],
): Promise<[good: number, bad: number]> {
  if (Math.abs(good - bad) <= 1) return [good, bad];
  const value =
    hints
      .flatMap((hint) => [hint, hint + Math.sign(bad - good)])
      .find((hint) => (hint - good) * (hint - bad) < 0) ?? Math.round((good + bad) / 2);
  const isAccepted = await accepts(value);
  // A true hint is accepted and its neighbour refused, so one that is refused has nothing more to say.
  const rest = isAccepted ? hints : hints.filter((hint) => hint !== value);
  return findEdge(isAccepted ? [value, bad] : [good, value], accepts, rest);
}

/** The first item that passes a test. They are tried one at a time, since each is a call. */
export async function firstThat<Item>(
  items: readonly Item[],
  passes: (item: Item) => Promise<boolean>,
): Promise<Item | undefined> {
  for (const item of items) if (await passes(item)) return item;
  return undefined;
}
