import { createHash } from "node:crypto";
import { fold } from "../game/offers/reader.ts";
import type { RowOf, Tables } from "./tables/tables.ts";

export type Letter = Omit<RowOf<"messages_log">, "turnId" | "timestamp">;
type Party = Pick<Letter, "counterpartId">;

/** One turn's messages, counted in memory so that the limits cost no query and survive a failing disk. */
export interface Mail {
  log(letters: readonly Letter[]): void;
  /** How many were logged with this direction or verdict: for one party, or for all. */
  count(label: Letter["direction"] | Letter["verdict"], party?: Party): number;
  hasReceived(letter: Party & Pick<Letter, "text">): boolean;
}

export function loadMail(tables: Tables, turnId: number): Mail {
  const counts = new Map<string, number>();
  const digests = new Set<string>();
  const keyOf = (label: string, party?: Party): string => `${party ? party.counterpartId : "all"}/${label}`;
  const digestOf = ({ counterpartId, text }: Party & Pick<Letter, "text">): string =>
    createHash("sha256")
      .update(`${counterpartId}/${fold(text)}`)
      .digest("base64");

  function tally(letter: Letter): void {
    if (letter.direction === "IN") digests.add(digestOf(letter));
    for (const label of [letter.direction, letter.verdict]) {
      for (const key of [keyOf(label), keyOf(label, letter)]) counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }

  tables.messages_log.find({ turnId }).forEach(tally);
  return {
    log(letters) {
      letters.forEach(tally);
      tables.messages_log.putAll(letters.map((letter) => ({ ...letter, turnId, timestamp: Date.now() })));
    },
    count: (label, party) => counts.get(keyOf(label, party)) ?? 0,
    hasReceived: (letter) => digests.has(digestOf(letter)),
  };
}
