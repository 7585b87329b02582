import { isGraphBubbleUp, type LangGraphRunnableConfig } from "@langchain/langgraph";
import { mapValues, uniqBy } from "es-toolkit";
import { scaleToServerSpeed } from "../memory/server-speed.ts";
import { RequestError } from "../tools/game/request-error.ts";
import { reportBug } from "./bugs.ts";
import type { Dependencies } from "./dependencies.ts";
import {
  type DataOf,
  laneOf,
  type MESSAGES,
  type Message,
  type MessageType,
  type Outgoing,
  routeOf,
} from "./messages.ts";
import type { NodeName } from "./routes.ts";
import type { BrigadeState, Update } from "./state.ts";

export type Awaitable<Value> = Value | Promise<Value>;

/** One node's work. */
export type Step<State = BrigadeState> = (state: State, deps: Dependencies) => Awaitable<Update<State>>;

/** A step that is about to run, and lacks only its dependencies. */
export interface PendingStep {
  readonly name: string;
  readonly state: BrigadeState;
  readonly config: LangGraphRunnableConfig;
  run(deps: Dependencies): Promise<Update>;
}

/** Hands each step its dependencies. Live play, the recorder, replay and the sandbox differ only in this. */
export type Provider = (step: PendingStep) => Promise<Update>;

export function withDependencies(deps: Dependencies): Provider {
  return ({ run }) => run(deps);
}

/** Takes a step's place. `builtIn` runs the step that it replaces, with another state if one is given. */
export type Replacement<State = BrigadeState> = (
  state: State,
  deps: Dependencies,
  builtIn: (state?: State) => Awaitable<Update<State>>,
) => Awaitable<Update<State>>;

export interface NodeOptions {
  readonly provide: Provider;
  /** By the step's name. */
  readonly replacements?: Readonly<Record<string, Replacement | undefined>>;
  /** Steps inside the subgraphs to stop before. Studio cannot stop inside one unless it was compiled so. */
  readonly breakBefore?: readonly string[];
  /** Whether a person is to see this run's bids first. */
  needsApproval?(config: LangGraphRunnableConfig): boolean;
}

export function breakpointsIn<Name extends string>(
  steps: Record<Name, unknown>,
  { breakBefore = [] }: NodeOptions,
): Name[] {
  return (Object.keys(steps) as Name[]).filter((name) => breakBefore.includes(name));
}

type TypesFor<Node> = {
  [Type in MessageType]: (typeof MESSAGES)[Type]["route"]["to"] extends Node ? Type : never;
}[MessageType];
type Handler<Data> = (data: Data, deps: Dependencies, state: BrigadeState) => Awaitable<Update | Outgoing[]>;

/** A step with a handler for each message that is declared for its node. With one missing, it does not compile. */
export function byMessage<Node extends NodeName>(
  handlers: { [Type in TypesFor<Node>]: Handler<DataOf<Type>> },
): Step {
  return async (state, deps) => {
    const { type, data } = state.task[0] as Message;
    const result = await (handlers[type as TypesFor<Node>] as Handler<unknown>)(data, deps, state);
    return Array.isArray(result) ? { sent: result } : result;
  };
}

type Node<State> = (state: State, config: LangGraphRunnableConfig) => Promise<Partial<State>>;

/** Makes a graph node of each step. `subgraph` names the role whose steps they are, if they lie inside one. */
export function toNodes<Name extends string, State extends BrigadeState>(
  steps: Readonly<Record<Name, Step<State>>>,
  { provide, replacements = {} }: NodeOptions,
  subgraph?: NodeName,
): Record<Name, Node<State>> {
  return mapValues(steps, (builtIn, name): Node<State> => {
    const replacement = replacements[name];
    return async (state, config) => {
      const run = async (deps: Dependencies): Promise<Update> => {
        const step = (given: BrigadeState = state): Awaitable<Update> => builtIn(given as State, deps);
        const work = replacement ? () => replacement(state, deps, step) : step;
        const { sent = [], ...update } = await survive(name, work, state, deps);
        return { ...update, ...address(sent, subgraph ?? name, state) };
      };
      return (await provide({ name, state, config, run })) as Partial<State>;
    };
  });
}

/** A step that throws does not end its run. What it had stored stays, and it writes to no channel. */
async function survive(
  name: string,
  work: () => Awaitable<Update>,
  { task }: BrigadeState,
  { memory, log }: Dependencies,
): Promise<Update> {
  const { phaseSignal, liveState } = memory;
  try {
    return (await work()) ?? {};
  } catch (error) {
    if (isGraphBubbleUp(error)) throw error;
    // What a failed read leaves undone is picked up by the next phase's agenda.
    if (error instanceof RequestError)
      log[phaseSignal.aborted ? "debug" : "warn"](`${name}: ${error.message}`);
    else reportBug(name, error, log, memory.notify);
    const delayMs = scaleToServerSpeed(liveState, 1000, 100);
    return {
      sent: task.filter((message) => routeOf(message).repeats).map((message) => ({ message, delayMs })),
    };
  }
}

/** A message that is declared to go from this node, now and in this lane, is the next task. The rest wait. */
function address(sent: readonly Outgoing[], node: string, { task }: BrigadeState): Update {
  const unique = uniqBy(sent, (item) => JSON.stringify(item));
  const isHandOff = ({ message, delayMs }: Outgoing): boolean =>
    delayMs === 0 && routeOf(message).from === node && routeOf(message).lane === laneOf(task);
  const first = unique.find(isHandOff);
  // One type at a time, since a subgraph is entered at one step.
  const handed = unique.filter((item) =>
    first && routeOf(first.message).batch
      ? isHandOff(item) && item.message.type === first.message.type
      : item === first,
  );
  return {
    ...(first && { task: handed.map(({ message }) => message) }),
    followUps: unique.filter((item) => !handed.includes(item)),
  };
}
