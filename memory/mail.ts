import { createHash } from "node:crypto";
import { fold } from "../game/offers/reader.ts";
import type { RowOf, Tables } from "./tables/tables.ts";

export type Letter = Omit<RowOf<"messages_log">, "turnId" | "timestamp">;
type Party = Pick<Letter, "counterpartId">;

/** One turn's messages, counted in memory so that the limits cost no query and survive a failing disk. */
export interface Mail {
  /** Counts a message as it comes in, before it has a verdict. False if its sender has said it before. */
  receive(letter: Party & Pick<Letter, "text">): boolean;
  log(letters: readonly Letter[]): void;
  /** How many came `IN`, went `OUT` or got this verdict: for one party, or for all. */
  count(label: string, party?: Party): number;
}

export function loadMail(tables: Tables, turnId: number, now: () => number): Mail {
  const counts = new Map<string, number>();
  const digests = new Set<string>();
  const keyOf = (label: string, party?: Party): string => `${party ? party.counterpartId : "all"}/${label}`;

  function tally(label: string, party: Party): void {
    for (const key of [keyOf(label), keyOf(label, party)]) counts.set(key, (counts.get(key) ?? 0) + 1);
  }

  function receive(letter: Party & Pick<Letter, "text">): boolean {
    tally("IN", letter);
    const digest = createHash("sha256")
      .update(keyOf(fold(letter.text), letter))
      .digest("base64");
    return !digests.has(digest) && Boolean(digests.add(digest));
  }

  function record(letter: Letter): void {
    tally(letter.verdict, letter);
    if (letter.direction === "OUT") tally("OUT", letter);
  }

  for (const letter of tables.messages_log.find({ turnId })) {
    if (letter.direction === "IN") receive(letter);
    record(letter);
  }
  return {
    receive,
    log(letters) {
      for (const letter of letters) record(letter);
      tables.messages_log.putAll(letters.map((letter) => ({ ...letter, turnId, timestamp: now() })));
    },
    count: (label, party) => counts.get(keyOf(label, party)) ?? 0,
  };
}
