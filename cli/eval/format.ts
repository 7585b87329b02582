export const money = (value: number): string => (Math.round(value) || 0).toLocaleString("en-US");
export const signed = (value: number): string => `${Math.round(value) > 0 ? "+" : ""}${money(value)}`;
export const percent = (value: number): string => `${(100 * value).toFixed(1)}%`;
