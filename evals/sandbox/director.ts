import type { Message } from "../../memory/messages.ts";
import { age } from "./age.ts";
import { type Cue, takeBatch } from "./script.ts";
import type { World } from "./world.ts";

/** Before a command ends, follow-ups due this soon get one go. The rounds repeat forever, so only one. */
const SETTLE_MS = 2000;

/** Moves the game on until there is something for the brigade. Nothing means that the command is done. */
export function nextBatch(world: World): Message[] {
  const { script, venue } = world;
  for (;;) {
    const batch = takeBatch(script, venue.clock().now);
    const cue = batch.length === 0 && script.cues.shift();
    if (!cue) return batch;
    script.cues.unshift(...perform(cue, world));
  }
}

/** Returns what is left of the cue. */
function perform(cue: Cue, { venue, script }: World): Cue[] {
  const { now, phase, isOver } = venue.clock();
  function deliver(events: readonly Message[]): void {
    const dueAt = venue.clock().now;
    age(venue.deps.memory, dueAt - now);
    script.mail.push(...events.map((message) => ({ message, dueAt })));
  }

  switch (cue.kind) {
    case "reach":
      if (phase === cue.phase || isOver) return [];
      deliver(venue.nextWave());
      return [cue];
    case "seat":
      return [
        { kind: "wait", ms: 0 },
        { kind: "wait", ms: venue.seat(cue.order) },
      ];
    case "write":
      venue.write(cue.letter);
      return [{ kind: "wait", ms: 0 }];
    case "wait":
      deliver(venue.wait(cue.ms));
      return [];
    case "settle":
      return script.mail.some(({ dueAt }) => dueAt <= now + SETTLE_MS)
        ? [{ kind: "wait", ms: SETTLE_MS }]
        : [];
  }
}
