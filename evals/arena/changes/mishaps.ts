import { z } from "zod";
import { TOOL_NAMES } from "../../../game/tools.ts";
import { pick } from "../draw.ts";
import type { ChangeKind } from "./change.ts";

const INTERNAL_ERROR = { en: "Internal error", it: "Errore interno", de: "Interner Fehler", zh: "内部错误" };
const NEEDED_TOOLS = ["closed_bid", "save_menu", "update_restaurant_is_open", "prepare_dish", "serve_dish"];

export const MISHAPS: Record<string, ChangeKind> = {
  internalError: {
    meaning: "Refuses one call of a tool, or as many as `times` says, for no reason",
    value: z.enum(TOOL_NAMES),
    draw: (_, random) => pick(NEEDED_TOOLS, random()),
    times: 1,
    refuse: ({ name }, { value, language }) => (name === value ? INTERNAL_ERROR[language] : undefined),
  },
  failingRead: {
    meaning: "Answers 500 to the reads of a path (default: /bid_history)",
    value: z.string().startsWith("/"),
    draw: () => "/bid_history",
    notice: "failing_read",
    read: ({ pathname }, _, { value }) =>
      pathname === value ? { status: 500, body: { message: "Server error" } } : undefined,
  },
};
