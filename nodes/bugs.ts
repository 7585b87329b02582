import { channel } from "node:diagnostics_channel";
import type { Logger } from "pino";
import { messageOf } from "../game/errors.ts";
import type { Notify } from "../memory/notices.ts";

/** Play goes on after an exception, so tests and simulations listen here to fail on one. */
const bugs = channel("opuscoli:bug");

export function reportBug(where: string, error: unknown, log: Logger, notify?: Notify): void {
  log.error({ err: error }, `${where} failed`);
  const text = `The step ${where} failed with "${messageOf(error).slice(0, 200)}". Play goes on; the log has the stack.`;
  notify?.({ kind: "step_failed", subject: where, text });
  bugs.publish(new Error(`${where} failed: ${messageOf(error)}`, { cause: error }));
}

/** Collects the exceptions that play survives, from now until the result is called. */
export function collectBugs(): () => Error[] {
  const errors: Error[] = [];
  const listener = (error: unknown): void => void errors.push(error as Error);
  bugs.subscribe(listener);
  return () => {
    bugs.unsubscribe(listener);
    return errors;
  };
}
