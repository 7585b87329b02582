import type { MessagePort } from "node:worker_threads";
import type { Catalog } from "../../game/catalog.ts";
import type { Random } from "../../game/random.ts";
import type { Stock } from "../../game/stock.ts";
import type { Plan } from "../../strategy/plan.ts";
import type { ParameterValues, Service, Situation, TurnRecord } from "../../strategy/strategy.ts";

// What passes between the player and the thread that runs a user's strategy.

export interface ThreadData {
  readonly path: string;
  readonly port: MessagePort;
  /** Set to 1 once a reply is on the port. */
  readonly replied: Int32Array;
}

export type SentSituation = Omit<Situation, "catalog" | "random"> & { labels: NonNullable<Random["labels"]> };

/** A belief can be any value, so it stays in the thread and goes by a number. */
export type Call =
  | { step: "prior"; keepAs: number; values?: ParameterValues }
  | { step: "learn"; keepAs: number; belief: number; record: TurnRecord }
  | { step: "plan"; belief: number; situation: SentSituation }
  | { step: "replan"; belief: number; situation: SentSituation; plan: Plan; stock: Stock }
  | { step: "shouldClose"; belief: number; service: Omit<Service, "catalog"> };

export interface Request {
  readonly call: Call;
  /** Only when it differs from the last call's. */
  readonly catalog?: Catalog;
  /** Beliefs that nothing refers to any more. */
  readonly forget: readonly number[];
}

export interface Reply {
  readonly value?: unknown;
  readonly error?: string;
}
