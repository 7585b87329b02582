import { ABSENCES } from "./absences.ts";
import { ARGUMENT_CHANGES } from "./arguments.ts";
import { BOUND_CHANGES } from "./bounds.ts";
import { Change, type ChangeKind, type ChangeOptions } from "./change.ts";
import { DISH_CAPS } from "./dish-caps.ts";
import { MISHAPS } from "./mishaps.ts";
import { MONEY_CHANGES } from "./money.ts";
import { NOVELTIES } from "./novelties.ts";
import { ODD_REPLIES } from "./odd-replies.ts";
import { RECIPE_CHANGES } from "./recipes.ts";
import { THROTTLES } from "./throttles.ts";

/** Every kind of change, by the name that `--change` takes. */
export const CHANGE_KINDS: Readonly<Record<string, ChangeKind>> = {
  ...BOUND_CHANGES,
  ...DISH_CAPS,
  ...THROTTLES,
  ...RECIPE_CHANGES,
  ...ARGUMENT_CHANGES,
  ...MISHAPS,
  ...ODD_REPLIES,
  ...NOVELTIES,
  ...MONEY_CHANGES,
  ...ABSENCES,
};

export function kindOf({ kind }: Pick<Change, "kind">): ChangeKind {
  const found = Object.hasOwn(CHANGE_KINDS, kind) ? CHANGE_KINDS[kind] : undefined;
  if (!found)
    throw new RangeError(`"${kind}" is no change. Use one of: ${Object.keys(CHANGE_KINDS).join(", ")}`);
  return found;
}

/** Throws if the kind is unknown, or the value does not suit it. */
export function planChange(options: ChangeOptions): Change {
  const { value, times, ...change } = Change.parse(options);
  const kind = kindOf(change);
  const most = times ?? kind.times;
  return {
    ...change,
    ...(value !== undefined && { value: kind.value ? kind.value.parse(value) : value }),
    ...(most !== undefined && { times: most }),
    status: "due",
    hits: 0,
  };
}
