import { isNil, omitBy, snakeCase } from "es-toolkit";

/** What the names and fields around a reply say of when it was saved. The nearest clue wins. */
export interface Place {
  readonly game?: string;
  readonly turn?: number;
  /** A bare number in a name, as in `81.json`, which may be a turn. */
  readonly number?: number;
  readonly time?: number;
  /** It was saved before the turn's auction. */
  readonly isEarly?: boolean;
}

const DATE = /(20\d\d)-?(\d\d)-?(\d\d)[t_ -]?(\d\d)[-:_.h]?(\d\d)(?:[-:_.m]?(\d\d)(?:[.,](\d{3}))?)?/i;
const ZONED = /20\d\d-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?[+-]\d\d:?\d\d/;
const EPOCH = /(?<!\d)(1\d{9})\.?(\d{3})?\d{0,6}(?!\d)/;
const EARLY = /(?<![a-z])(?:before|start|begin|pre|speaking|closed.bid)(?![a-z])/i;

const FIELDS = {
  game: /^game(?:_id|_number)?$/,
  turn: /^(?:current_)?(?:turno?|round)(?:_id|_number|_no)?$/,
  time: /^(?:ts|t|at|time|timestamp|date|datetime|started_date_time|\w+_at)$/,
};

/** A time with no zone is taken as UTC, since only the order of times and the gaps between them matter. */
export function timeIn(text: string): number | undefined {
  const [, seconds, ms = "0"] = EPOCH.exec(text) ?? [];
  if (seconds) return Number(seconds) * 1000 + Number(ms);
  const zoned = Date.parse(ZONED.exec(text)?.[0] ?? "");
  if (zoned) return zoned;
  const [year, month = 0, ...rest] =
    DATE.exec(text)
      ?.slice(1)
      .map((part) => Number(part ?? 0)) ?? [];
  return year && Date.UTC(year, month - 1, ...rest);
}

/** From the name of a file, a folder or a key: `turn-81`, `game2`, `2026-02-28_18-55-31`. */
export function placeByName(outer: Place, name: string): Place {
  const numberIn = (pattern: RegExp): number | undefined => Number(pattern.exec(name)?.[1]) || undefined;
  const time = timeIn(name);
  return within(outer, {
    game: /(?<![a-z])(?:game|partita)[-_ ]?(\d{1,3})(?!\d)/i.exec(name)?.[1],
    turn: numberIn(/(?<![a-z])(?:turno?|round)(?:_?id)?[-_ =]?(\d{1,6})(?!\d)/i),
    number: time ? undefined : numberIn(/(?:^|[-_ ])t?(\d{1,4})(?:\.[a-z]+)*$/i),
    time,
    isEarly: EARLY.test(name) || undefined,
  });
}

/** From the fields of an object that wraps a reply: `{ "ts": …, "turn_id": 81, "data": … }`. */
export function placeByFields(outer: Place, object: object): Place {
  const fields = Object.entries(object).flatMap(([key, value]) =>
    typeof value === "string" || typeof value === "number"
      ? { key: snakeCase(key), text: String(value) }
      : [],
  );
  const field = (pattern: RegExp): string | undefined => fields.find(({ key }) => pattern.test(key))?.text;
  return within(outer, {
    game: field(FIELDS.game),
    turn: Number(/^\d{1,9}$/.exec(field(FIELDS.turn) ?? "")?.[0]) || undefined,
    time: timeIn(field(FIELDS.time) ?? ""),
    isEarly: EARLY.test(field(/^phase$/) ?? "") || undefined,
  });
}

function within(outer: Place, inner: Place): Place {
  return { ...outer, ...omitBy(inner, isNil) };
}
