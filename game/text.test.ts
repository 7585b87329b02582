import fc from "fast-check";
import { expect, it } from "vitest";
import { createRedactor } from "./text.ts";

it("hides a key however it is escaped, and leaves JSON whole", () => {
  const key = fc.stringMatching(/^sk[!-~]{6,20}$/);
  const property = fc.property(key, (secret) => {
    const redact = createRedactor([undefined, secret]);
    const escaped = [...secret].map((letter) => `\\u00${letter.charCodeAt(0).toString(16)}`).join("");
    for (const json of [
      JSON.stringify(secret),
      JSON.stringify(secret).replaceAll("/", "\\/"),
      `"${escaped}"`,
    ]) {
      expect(JSON.parse(redact(json))).toBe("[key]");
    }
    expect(redact(`?key=${encodeURIComponent(secret)}`)).toContain("?key=[key]");
    expect(redact(secret.toUpperCase())).toBe("[key]");
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

it("hides a key of digits in text, but not in a number", () => {
  const json = JSON.stringify({ at: 1712345678, said: "key: 123456" });
  expect(JSON.parse(createRedactor(["123456"])(json))).toEqual({ at: 1712345678, said: "key: [key]" });
});
