import { z } from "zod";
import { UserError } from "../game/errors.ts";
import { GameEvent } from "../game/events.ts";
import type { Dependencies } from "../nodes/dependencies.ts";
import { ofType } from "../nodes/messages.ts";
import { NODES, type SubgraphName } from "../nodes/routes.ts";
import { BrigadeState, type Update } from "../nodes/state.ts";
import type { Awaitable, Replacement, Step } from "../nodes/step.ts";
import type { Outcome } from "../tools/game/calls.ts";
import { INNER_STEPS, type SINGLE_STEPS } from "./steps.ts";

export type Schemas = Readonly<Record<string, z.ZodType>>;

type Call<Tools extends Schemas> = <Name extends keyof Tools & string>(
  name: Name,
  args: z.input<Tools[Name]>,
) => Promise<Outcome>;

export interface NodeContext<Tools extends Schemas> extends Dependencies {
  /** Calls one of the extension's tools, once. */
  readonly call: Call<Tools>;
  /** Tries until the server answers or the phase ends. Only for a call that is safe to repeat. */
  readonly callWithRetry: Call<Tools>;
}

type ExtensionNode<Events extends Schemas, Tools extends Schemas> = {
  [Name in keyof Events & string]: {
    readonly on: Name;
    // biome-ignore lint/suspicious/noConfusingVoidType: a node that has nothing to send returns nothing
    run(data: z.output<Events[Name]>, context: NodeContext<Tools>): Awaitable<Pick<Update, "sent"> | void>;
  };
}[keyof Events & string];

type Steps = typeof SINGLE_STEPS & typeof INNER_STEPS;

/** What a user adds to the brigade. */
export interface Extension<Events extends Schemas = Schemas, Tools extends Schemas = Schemas> {
  /** The data of each new event, and the arguments of each new tool. */
  readonly events?: Events;
  readonly tools?: Tools;
  /** Each runs when its event comes. */
  readonly nodes?: Readonly<Record<string, ExtensionNode<NoInfer<Events>, NoInfer<Tools>>>>;
  /** A step by its id, or a whole subgraph role, which then gets all of that role's messages. */
  readonly replace?: { readonly [Name in keyof Steps]?: Replacement<Parameters<Steps[Name]>[0]> } & {
    readonly [Role in SubgraphName]?: Step;
  };
}

/** Several extensions as one, in the graph's terms. */
export interface Additions {
  readonly steps: Record<string, Step>;
  /** For each event, the node that takes it. */
  readonly listeners: Record<string, string>;
  readonly replacements: Record<string, Replacement>;
}

const REPLACEABLE = [...NODES, ...Object.keys(INNER_STEPS)];
const TAKEN = [
  ...REPLACEABLE,
  "patron",
  "sandbox",
  "command",
  "arena",
  "talk",
  ...Object.keys(BrigadeState.shape),
];
const BUILT_IN_EVENTS: readonly string[] = GameEvent.options.map(({ shape }) => shape.type.value);

export function toolsAddedBy(extensions: readonly Extension[]): string[] {
  return extensions.flatMap(({ tools = {} }) => Object.keys(tools));
}

export function combineExtensions(extensions: readonly Extension[]): Additions {
  const { steps, listeners, replacements }: Additions = {
    steps: {},
    listeners: Object.create(null),
    replacements: {},
  };
  function refuse(reason: string): never {
    throw new UserError(`An extension cannot be used: ${reason}.`);
  }

  for (const { events = {}, tools = {}, nodes = {}, replace = {} } of extensions) {
    for (const [name, node] of Object.entries(nodes)) {
      const schema =
        events[node.on] ?? refuse(`its node "${name}" is on "${node.on}", which its events do not list`);
      if (TAKEN.includes(name) || name in steps) refuse(`the name "${name}" is taken. Give the node another`);
      if (node.on in listeners) refuse(`two nodes are on "${node.on}"`);
      if (BUILT_IN_EVENTS.includes(node.on))
        refuse(`"${node.on}" is a built-in event. Replace its step instead`);
      listeners[node.on] = name;
      steps[name] = stepOf(node, schema, tools);
    }
    for (const [name, replacement] of Object.entries(replace)) {
      if (!REPLACEABLE.includes(name))
        refuse(`there is no "${name}" to replace. Give one of ${REPLACEABLE.join(", ")}`);
      if (name in replacements) refuse(`"${name}" is replaced twice`);
      replacements[name] = replacement as Replacement;
    }
  }
  return { steps, listeners, replacements };
}

function stepOf({ on, run }: ExtensionNode<Schemas, Schemas>, schema: z.ZodType, tools: Schemas): Step {
  return async ({ task }, deps) => {
    const { client, memory } = deps;
    const { data, error } = schema.safeParse(ofType(task, "other_event")[0]?.data.payload);
    if (error) {
      const text = `The event ${on} does not fit its extension's schema, and is ignored: ${z.prettifyError(error).slice(0, 200)}`;
      memory.notify({ kind: "unknown_event", subject: on, text });
      return {};
    }
    const checked = (name: string, args: unknown): { name: string; args: Record<string, unknown> } => {
      if (!tools[name]) throw new TypeError(`the extension's tools do not list ${name}`);
      return { name, args: tools[name].parse(args) as Record<string, unknown> };
    };
    const call: Call<Schemas> = (name, args) => client.call(checked(name, args));
    const callWithRetry: Call<Schemas> = (name, args) =>
      client.callWithRetry(checked(name, args), memory.phaseSignal);
    return { sent: (await run(data, { ...deps, call, callWithRetry }))?.sent };
  };
}
