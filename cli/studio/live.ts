import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { UserError } from "../../game/errors.ts";
import type { Recorder } from "../../graph/recording/recorder.ts";
import { isBridgeRun } from "../../graph/via.ts";
import type { Dependencies } from "../../nodes/dependencies.ts";
import { laneOf } from "../../nodes/messages.ts";
import type { BrigadeState, Update } from "../../nodes/state.ts";
import { type PendingStep, type Provider, withDependencies } from "../../nodes/step.ts";

/** The real game, for the threads of `play --via`. */
export interface LiveGame {
  readonly provide: Provider;
  endRun(state: BrigadeState, config: LangGraphRunnableConfig): Update;
}

/** Only the bridge's runs and an answer to `approve_bids` reach the game. Any other run is refused. */
export function guardLiveGame(deps: Dependencies, recorder: Recorder | undefined): LiveGame {
  const provide = recorder?.provide ?? withDependencies(deps);
  /** The run that holds a person's answer, and so may go on to bid and to open. */
  let answered: string | undefined;
  /** The bridge's last question has no answer yet. After a new plan, it is about a second basket. */
  let isAsking = false;

  function checkRun(config: LangGraphRunnableConfig): void {
    if (isBridgeRun(config) || (answered && answered === config.configurable?.run_id)) return;
    throw new UserError(
      "This thread belongs to a live game, so only the bridge may run it. To try a change, open the turn's recording in a new thread, with `recordedTurn` in the context.",
    );
  }

  function isOpenQuestion({ name, state }: PendingStep): boolean {
    const { liveState, ledger } = deps.memory;
    return name === "approve_bids" && state.plan?.turn === liveState.turn && (isAsking || !ledger?.bids);
  }

  return {
    async provide(step) {
      isAsking ||= step.name === "approve_bids" && isBridgeRun(step.config);
      if (isOpenQuestion(step)) {
        // With no answer, the step interrupts the run here.
        const update = await provide(step);
        isAsking = false;
        answered = step.config.configurable?.run_id;
        return update;
      }
      checkRun(step.config);
      // The server starts the runs, so the recorder learns of each from its first step.
      const lane = step.name === "patron" && laneOf(step.state.events);
      if (lane) recorder?.startRun(lane, step.state.events);
      return provide(step);
    },
    endRun({ task, followUps }, config) {
      checkRun(config);
      const lane = laneOf(task);
      if (lane) recorder?.endRun(lane, followUps);
      return {};
    },
  };
}
