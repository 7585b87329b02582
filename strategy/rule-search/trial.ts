import { isEqual, sortBy, uniqBy } from "es-toolkit";
import type { Limits } from "../../game/limits.ts";
import type { Bounds } from "../within-limits.ts";
import { costOf, type Line, type ListTool, MENU } from "./lists.ts";

/** What a diagnosis works with. */
export interface Trial {
  readonly tool: ListTool;
  readonly bounds: Bounds;
  /** The refusal's words. They only decide what is tried first. */
  readonly reason: string;
  /** The lists that have been accepted so far. */
  readonly accepted: readonly (readonly Line[])[];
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

/** The lines that the refusal names, by themselves or by an ingredient, go last. */
export function namedLast(trial: Trial, lines: readonly Line[]): Line[] {
  const { byName } = trial.bounds.catalog;
  const partsOf = (name: string): string[] => Object.keys(byName.get(name)?.ingredients ?? {});
  return sortBy(lines, [
    ({ name }) => Number(isNamed(trial, name)),
    ({ name }) => Number(partsOf(name).some((part) => isNamed(trial, part))),
  ]);
}

/** Lines within the limits that we know, but for these. */
export function fitWith({ tool, bounds }: Trial, lines: readonly Line[], limits: Partial<Limits>): Line[] {
  return tool.fit(lines, { ...bounds, limits: { ...bounds.limits, ...limits } });
}

/** Lines within the limits that we know, as part of a list that may be larger. */
export function fitPart(trial: Trial, lines: readonly Line[]): Line[] {
  return fitWith(trial, lines, { minDishes: 1, minLines: 1, minUnits: 1, minSpend: 1 });
}

/** Some lines, and as much of an accepted list as there is money for. */
export function together(trial: Trial, some: readonly Line[], company: readonly Line[]): Line[] {
  if (trial.tool === MENU) return uniqBy([...some, ...company], ({ name }) => name);
  const bounds = { ...trial.bounds, balance: trial.bounds.balance - costOf(some) };
  return [...some, ...fitPart({ ...trial, bounds }, company)];
}

/** Runs a diagnosis in which `pad` makes each trial a longer list. */
export async function padding(
  trial: Trial,
  pad: (some: readonly Line[]) => readonly Line[],
  diagnose: (trial: Trial) => Promise<Finding | undefined>,
): Promise<Finding | undefined> {
  const finding = await diagnose({ ...trial, accepts: (some) => trial.accepts(pad(some)) });
  return finding && { ...finding, witness: pad(finding.witness) };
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
