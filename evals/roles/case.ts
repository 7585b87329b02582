import type { PromptedRole } from "../../nodes/prompts.ts";
import type { Model, Occasion } from "../../tools/model/model.ts";

export interface Outcome {
  readonly isRight: boolean;
  readonly expected: string;
  readonly got: string;
}

/** One labelled thing for a role to decide. */
export interface RoleCase {
  readonly role: PromptedRole;
  readonly about: string;
  /** The rules alone are not expected to get it right, so the gate leaves it out. */
  readonly needsModel: boolean;
  /** Decides it with the code that play uses: the rules, and then the model where play would ask it. */
  run(model: Model | undefined, occasion: Occasion): Promise<Outcome>;
}
