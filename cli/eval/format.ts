import Table from "cli-table3";

export const money = (value: number): string => (Math.round(value) || 0).toLocaleString("en-US");
export const signed = (value: number): string => `${Math.round(value) > 0 ? "+" : ""}${money(value)}`;
export const percent = (value: number): string => `${(100 * value).toFixed(1)}%`;

export function tabulate(head: readonly string[], rows: readonly string[][]): string {
  const table = new Table({ head: [...head], style: { head: [], border: [], compact: true } });
  table.push(...rows);
  return table.toString();
}
