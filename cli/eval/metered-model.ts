import type { MeteredModel } from "../../evals/replay/questions.ts";
import { UserError } from "../../game/errors.ts";
import type { ModelCall } from "../../tools/model/model.ts";
import { connectModel } from "../connect-model.ts";
import { loadSettings } from "../settings.ts";

/** The model that an eval's `--model` asks for. */
export async function connectMeteredModel(): Promise<MeteredModel> {
  const calls: ModelCall[] = [];
  const model = await connectModel(loadSettings(), (call) => calls.push(call));
  if (!model) throw new UserError("--model needs a model. Set LLM_API_KEY or LLM_BASE_URL.");
  return { ask: model.ask, calls };
}

/** A question with no answer falls back to the rules, which must not pass for the model's work. */
export function warnOfFailures(model: MeteredModel | undefined, warn: (message: string) => void): void {
  const failed = model?.calls.filter(({ outcome }) => outcome !== "ok") ?? [];
  if (failed.length === 0) return;
  warn(
    `${failed.length} of ${model?.calls.length} model calls gave no answer, the last because: ${failed.at(-1)?.reason}. \`opuscoli doctor\` checks the LLM_* settings.`,
  );
}
