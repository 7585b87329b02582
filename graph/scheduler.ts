import { isEqual, minBy, remove } from "es-toolkit";
import { type Message, type Outgoing, routeOf } from "../nodes/messages.ts";
import { LANES, type Lane, PRIORITIES } from "../nodes/routes.ts";

// Decides which messages run next, for live play, the sandbox and replay alike. It has no timers and no I/O.

/** For each lane. Ten times the real crowd is 2,500 customers a turn over all restaurants. */
export const MAX_QUEUED = 5000;
/** These bound how long a run holds its lane. Each branch listens to one signal, and Node warns past ten. */
const BATCH_SIZES = { together: 32, parallel: 8 };

interface Waiting {
  readonly message: Message;
  readonly isFollowUp: boolean;
  dueAt: number;
}

/** The messages that wait for their lane or their time, in order of arrival. Plain data, so it can be saved. */
export type Queue = Partial<Record<Lane, Waiting[]>>;

function add(queue: Queue, waiting: Waiting): boolean {
  const { lane } = routeOf(waiting.message);
  queue[lane] ??= [];
  return queue[lane].length < MAX_QUEUED && queue[lane].push(waiting) > 0;
}

/** Returns false when the message's lane is full. */
export function postEvent(queue: Queue, message: Message, now: number): boolean {
  return add(queue, { message, isFollowUp: false, dueAt: now });
}

/** The same follow-up twice is one follow-up, at the earlier time. */
export function postFollowUp(queue: Queue, { message, delayMs }: Outgoing, now: number): boolean {
  const dueAt = now + delayMs;
  const twin = queue[routeOf(message).lane]?.find(
    (other) => other.isFollowUp && isEqual(other.message, message),
  );
  if (!twin) return add(queue, { message, isFollowUp: true, dueAt });
  twin.dueAt = Math.min(twin.dueAt, dueAt);
  return true;
}

/** The lanes that may start a run. All wait for the phase lane, so that none acts on an old phase. */
export function lanesDue(queue: Queue, now: number, isBusy: (lane: Lane) => boolean = () => false): Lane[] {
  if (isBusy("phase")) return [];
  const due = LANES.filter((lane) => !isBusy(lane) && queue[lane]?.some(({ dueAt }) => dueAt <= now));
  return due.includes("phase") ? ["phase"] : due;
}

/** One run's messages: the most urgent that is due, with others of its type if its route allows. */
export function takeBatch(queue: Queue, lane: Lane, now: number): Message[] {
  const waiting = queue[lane] ?? [];
  const due = waiting.filter(({ dueAt }) => dueAt <= now);
  const first = minBy(due, ({ message }) => PRIORITIES.indexOf(routeOf(message).priority ?? "normal"));
  if (!first) return [];
  const { batch } = routeOf(first.message);
  const taken = due
    .filter(({ message }) => message.type === first.message.type)
    .slice(0, batch ? BATCH_SIZES[batch] : 1);
  remove(waiting, (item) => taken.includes(item));
  return taken.map(({ message }) => message);
}

/** When the next message that is not yet due will be; Infinity if there is none. */
export function nextDueAt(queue: Queue, now: number): number {
  let next = Infinity;
  for (const lane of LANES)
    for (const { dueAt } of queue[lane] ?? []) if (dueAt > now && dueAt < next) next = dueAt;
  return next;
}
