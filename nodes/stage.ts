import { isGraphBubbleUp, type LangGraphRunnableConfig } from "@langchain/langgraph";
import type { BrigadeState, BrigadeUpdate } from "../memory/state.ts";
import type { Dependencies } from "./dependencies.ts";

/** One node's work. */
export type Step<State = BrigadeState, Update = BrigadeUpdate> = (
  state: State,
  deps: Dependencies,
) => Update | Promise<Update>;

export type Node<State, Update> = (state: State, config: LangGraphRunnableConfig) => Promise<Update>;

/** Makes a node of a step by giving it a house. Tracing and Studio's sandbox each wrap a stage. */
export type Stage = <State, Update>(step: Step<State, Update>) => Node<State, Update>;

export function stageOf(deps: Dependencies): Stage {
  return (step) => async (state) => step(state, deps);
}

/** A step that fails changes nothing: its siblings and the rest of the batch go on. */
export function failSafe<State, Update>(step: Step<State, Partial<Update>>): Step<State, Partial<Update>> {
  return async (state, deps) => {
    const { phaseSignal } = deps.memory;
    try {
      return await step(state, deps);
    } catch (error) {
      if (isGraphBubbleUp(error)) throw error;
      // Work that the end of its phase cut short is picked up by the next phase's agenda.
      deps.log[phaseSignal.aborted ? "debug" : "error"]({ err: error }, `${step.name} failed`);
      return {};
    }
  };
}

export interface RoleOptions {
  readonly stage: Stage;
  /** Which of a subgraph's steps to stop before. Studio cannot stop inside one unless it was compiled so. */
  breakpoints<Name extends string>(steps: readonly Name[]): Name[];
  /** Whether a person is to see this run's bids first. */
  needsApproval?(config: LangGraphRunnableConfig): boolean;
}
