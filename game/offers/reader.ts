import { deburr, escapeRegExp, uniq } from "es-toolkit";
import { z } from "zod";
import { readTerms, Terms } from "./terms.ts";
import { ALLIANCE, CARTEL, HOSTILE, OVERTURE, SENDER_BUYS, SENDER_SELLS } from "./wording.ts";

export const Topic = z.enum(["alliance", "cartel"]);
export type Topic = z.infer<typeof Topic>;

export const Reading = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("offer"), terms: Terms }),
  z.object({ kind: z.enum([...Topic.options, "hostile", "chatter"]) }),
  z
    .object({ kind: z.literal("unread"), ingredients: z.array(z.string()) })
    .describe("It might be an offer of one of these ingredients, or an alliance"),
]);
export type Reading = z.infer<typeof Reading>;

export type OfferReader = (text: string) => Reading;

const MAX_CANDIDATES = 8;

/** Reads rivals' messages by rules. A hostile one that slips through is still only an offer, judged on its terms. */
export function createOfferReader(ingredients: readonly string[]): OfferReader {
  const byName = new Map(ingredients.map((ingredient) => [fold(ingredient), ingredient]));
  const longestFirst = [...byName.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
  const names = new RegExp(`(?<![a-z])(?:${longestFirst.join("|")})(?![a-z])`, "g");
  const stems = [...byName].map(([name, ingredient]) => ({ ingredient, stems: stemsOf(name) }));

  function resembling(text: string): string[] {
    const said = new Set(stemsOf(text));
    return stems
      .map(({ ingredient, stems }) => ({ ingredient, shared: stems.filter((stem) => said.has(stem)).length }))
      .filter(({ shared }) => shared > 0)
      .sort((a, b) => b.shared - a.shared)
      .map(({ ingredient }) => ingredient);
  }

  return (original) => {
    const text = fold(original);
    const masked = text.replace(names, "§");
    if (HOSTILE.some((pattern) => pattern.test(masked))) return { kind: "hostile" };
    const named = uniq((text.match(names) ?? []).flatMap((name) => byName.get(name) ?? []));
    const terms = named.length === 1 && named[0] ? readTerms(masked, named[0]) : undefined;
    if (terms) return { kind: "offer", terms };
    if (CARTEL.test(masked)) return { kind: "cartel" };
    if (ALLIANCE.test(masked)) return { kind: "alliance" };

    const candidates = (named.length > 0 ? named : resembling(text)).slice(0, MAX_CANDIDATES);
    const mayTrade = named.length > 0 || /\d/.test(text) || SENDER_SELLS.test(text) || SENDER_BUYS.test(text);
    const isWorthAsking = (candidates.length > 0 && mayTrade) || OVERTURE.test(masked);
    return isWorthAsking ? { kind: "unread", ingredients: candidates } : { kind: "chatter" };
  };
}

/** The same words give the same text, whatever their case, accents, spacing, markup or hidden characters. */
export function fold(text: string): string {
  return deburr(text.normalize("NFKC").toLowerCase())
    .replace(/[\p{Cf}§*]/gu, "")
    .replace(/[’‘`]/g, "'")
    .replace(/\s+/g, " ")
    .trim();
}

function stemsOf(text: string): string[] {
  return (text.match(/[a-z]{4,}/g) ?? []).map((word) => word.slice(0, 5));
}
