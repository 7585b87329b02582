import { once } from "es-toolkit";
import type { Letter } from "../../memory/mail.ts";
import type { Dependencies } from "../dependencies.ts";
import { ofType } from "../messages.ts";
import { rivalNames } from "./directory.ts";
import { LIMITS } from "./limits.ts";
import type { Case, PrState, PrUpdate } from "./state.ts";

/** Gives the flood its verdict in one step, by counts and rules, and passes on the few that may matter. */
export function screenMessages({ task }: PrState, { memory }: Dependencies): PrUpdate {
  const { liveState, mail, readOffer } = memory;
  const names = once(() => [...rivalNames(memory)]);
  const closed: Letter[] = [];
  const cases: Case[] = [];

  for (const { data } of ofType(task, "new_message")) {
    if (mail.count("IN") >= LIMITS.logged) break;
    const { senderName: counterpartName, text, isBroadcast = false } = data;
    // A broadcast may carry only a name.
    const claimedId = data.senderId ?? names().find(([, name]) => name === counterpartName)?.[0];
    const counterpartId = liveState.rivals.find(({ id }) => id === claimedId)?.id ?? null;
    const letter = { counterpartId, counterpartName, text };
    const close = (verdict: string): void => void closed.push({ ...letter, direction: "IN", verdict });
    const earlier = mail.count("IN", letter);
    if (earlier >= LIMITS.loggedPerSender) continue;

    if (!mail.receive(letter)) close("duplicate");
    else if (earlier - mail.count("duplicate", letter) >= LIMITS.readPerSender) close("flood");
    else {
      const reading = readOffer(text);
      if (reading.kind === "hostile" || reading.kind === "chatter") close(reading.kind);
      else if (counterpartId === null) close("stranger");
      else if (memory.limits.all.blockedRivals.includes(counterpartId)) close("blocked");
      else if (liveState.turn === null || liveState.phase === "stopped") close("late");
      else cases.push({ ...letter, counterpartId, turn: liveState.turn, isBroadcast, reading });
    }
  }
  mail.log(closed);
  return { cases };
}
