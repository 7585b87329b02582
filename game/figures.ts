const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** A whole number, or a dash where none is known. */
export function figure(value: number | null | undefined): string {
  return value === null || value === undefined ? "–" : WHOLE.format(Math.round(value) || 0).replace("-", "−");
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${figure(count)} ${count === 1 ? noun : plural}`;
}
