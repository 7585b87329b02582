const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };

/** A whole number, or a dash where none is known. */
export function figure(value: number | null | undefined): string {
  return value === null || value === undefined ? "–" : WHOLE.format(Math.round(value) || 0).replace("-", "−");
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${figure(count)} ${count === 1 ? noun : plural}`;
}

export function ordinal(place: number): string {
  return `${place}${SUFFIXES[ORDINALS.select(place)]}`;
}

/** "3 to 9", or "3" when both ends are the same. */
export function span({ low, high }: { low: number; high: number }): string {
  return figure(low) === figure(high) ? figure(low) : `${figure(low)} to ${figure(high)}`;
}

/** "A, B, C and 4 more". */
export function listed(names: readonly string[], most = 3): string {
  const rest = names.length > most ? [`${names.length - most} more`] : [];
  return new Intl.ListFormat("en-GB").format([...names.slice(0, most), ...rest]);
}
