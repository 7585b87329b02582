import { isUndefined, omitBy } from "es-toolkit";
import { isEmpty } from "es-toolkit/compat";
import { type Capture, captureMessages, captureOrders, captureTurn } from "../../evals/gate/capture.ts";
import { readRegression, USUAL_FOLDER } from "../../evals/gate/regressions.ts";
import type { UserCode } from "../../evals/replay/replay.ts";
import type { TurnSource } from "../../evals/replay/turn.ts";
import type { MessageLabel } from "../../evals/roles/pr.ts";
import { UserError } from "../../game/errors.ts";
import { printable } from "../../game/text.ts";
import { loadStrategy } from "../load-strategy.ts";
import { loadSetting } from "../settings.ts";
import { print, printJson, warn } from "../terminal.ts";
import { loadUserCode } from "./user-code.ts";

interface Options extends Omit<TurnSource, "path">, Partial<MessageLabel> {
  readonly customer?: string;
  readonly message?: string;
  readonly dish?: string;
  readonly intolerance?: string[];
  readonly to?: string;
  readonly json?: boolean;
}

export async function evalCase(path: string, options: Options): Promise<void> {
  const { turn, game, recipes, to: folder = USUAL_FOLDER } = options;
  const code = await loadUserCode();
  const cases: { path: string; failures: string[] }[] = [];
  for (const written of await capture({ path, turn, game, recipes, folder, warn }, options, code))
    cases.push({ path: written, failures: await readRegression(written).check(code) });
  if (options.json) return printJson({ cases });

  for (const { path, failures } of cases)
    print(
      printable(
        `Wrote ${path}. ${failures.length > 0 ? `It fails today: ${failures.join("; ")}.` : "It passes today."}`,
      ),
    );
  const gate = folder === USUAL_FOLDER ? "opuscoli eval gate" : `opuscoli eval gate ${folder}`;
  print(`\`${gate}\` runs it. What you did not label is today's answer: edit the file if that is wrong.`);
}

function capture(source: Capture, options: Options, code: UserCode): Promise<string[]> {
  const { customer, message, dish, intolerance, kind, ingredient, quantity, total } = options;
  const isNone = (name?: string): boolean => name?.toLowerCase() === "none";
  const intolerances = intolerance?.filter((name) => !isNone(name));
  const orderLabel = omitBy({ dish: isNone(dish) ? null : dish, intolerances }, isUndefined);
  const messageLabel = omitBy({ kind, ingredient, quantity, total }, isUndefined);
  if (customer === undefined && !isEmpty(orderLabel))
    throw new UserError("--dish and --intolerance label an order. Add --customer NAME.");
  if (message === undefined && !isEmpty(messageLabel))
    throw new UserError("--kind, --ingredient, --quantity and --total label a message. Add --message WORDS.");
  if (customer !== undefined) return captureOrders(source, customer, orderLabel);
  if (message !== undefined) return captureMessages(source, message, messageLabel);
  return captureTurn(source, () => loadStrategy(loadSetting("STRATEGY")), code);
}
