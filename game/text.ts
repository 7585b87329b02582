/** Someone else's text as one line that cannot steer a terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, " ");
}

/** Hides each secret in a text, or in the JSON that holds one. */
export function createRedactor(secrets: readonly (string | undefined)[]): (text: string) => string {
  // A made-up key such as "1" or "test" would blank out ordinary text.
  const hidden = secrets.flatMap((secret) =>
    secret && secret.length >= 6 ? [secret, JSON.stringify(secret).slice(1, -1)] : [],
  );
  return (text) => hidden.reduce((rest, secret) => rest.replaceAll(secret, "[key]"), text);
}
