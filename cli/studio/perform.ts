import { Command, Overwrite } from "@langchain/langgraph";
import type { BrigadeState } from "../../memory/state.ts";
import type { Dependencies } from "../../nodes/dependencies.ts";
import type { Step } from "../../nodes/stage.ts";

/** Runs a step on a state that a person may have edited, or taken from another turn. */
export async function perform<State, Update>(
  step: Step<State, Update>,
  state: State,
  deps: Dependencies,
): Promise<object> {
  const { plan } = state as Partial<BrigadeState>;
  const result = await step(
    { ...state, plan: plan?.turn === deps.memory.liveState.turn ? plan : undefined },
    deps,
  );
  // An edit to the state drops a pending `goto`, but follows an edge anew. So in Studio the Patron routes by an edge.
  return (result instanceof Command ? result.update : result) as object;
}

/** A live run shows only the tickets that it touched. A sandbox thread shows the whole turn's. */
export function withAllTickets(update: object, { memory }: Dependencies): object {
  return "clock" in update
    ? { ...update, tickets: new Overwrite(structuredClone(memory.service.tickets)) }
    : update;
}
