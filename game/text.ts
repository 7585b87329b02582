/** Someone else's text as one line that cannot steer a terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, " ");
}

/** What stands before a digit in a JSON number, which no redactor may touch. */
const IN_A_NUMBER = /[^\\]":\s*[-\d.]*$/;

/** Hides each secret in a text or in JSON, whatever its letter case, and however JSON or a URL escapes it. */
export function createRedactor(secrets: readonly (string | undefined)[]): (text: string) => string {
  // A made-up key such as "1" or "test" would blank out ordinary text.
  const patterns = secrets.flatMap((secret) =>
    secret && secret.length >= 6 ? secret.split("").map(spellings).join("") : [],
  );
  if (patterns.length === 0) return (text) => text;
  const anySecret = new RegExp(patterns.join("|"), "gi");
  return (text) =>
    text.replace(anySecret, (match, at: number) =>
      /^\d+$/.test(match) && IN_A_NUMBER.test(text.slice(Math.max(0, at - 30), at)) ? match : "[key]",
    );
}

/** A pattern for one character. JSON within JSON doubles each backslash. */
function spellings(character: string): string {
  const code = character.charCodeAt(0).toString(16).padStart(4, "0");
  const backslashes = /\w/.test(character) ? "" : "\\\\{0,3}";
  return `(?:\\\\{1,2}u${code}|%${code.slice(2)}|${backslashes}\\u${code})`;
}
