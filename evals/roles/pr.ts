import { z } from "zod";
import type { OfferReader, Reading } from "../../game/offers/reader.ts";
import { askModelToRead } from "../../nodes/pr/consult.ts";
import type { RoleCase } from "./case.ts";

const MESSAGE_KINDS = ["sells", "buys", "alliance", "cartel", "hostile", "other"] as const;

/** What a rival's message is. For `sells` and `buys`, a term that is left out is not checked. */
export const MessageLabel = z.object({
  kind: z.enum(MESSAGE_KINDS),
  ingredient: z.string().optional(),
  quantity: z.int().optional(),
  total: z.int().optional(),
});
export type MessageLabel = z.infer<typeof MessageLabel>;

export const MessageCase = MessageLabel.extend({ text: z.string(), needsModel: z.boolean().default(false) });

const STRANGER = { dealsKept: 0, dealsBroken: 0 };

export function labelOf(reading: Reading): MessageLabel {
  if (reading.kind === "chatter" || reading.kind === "unread") return { kind: "other" };
  if (reading.kind !== "offer") return { kind: reading.kind };
  const { side, ingredient, quantity, price: total } = reading.terms;
  return { kind: side === "SELL" ? "sells" : "buys", ingredient, quantity, total };
}

function describe({ kind, ingredient, quantity, total }: MessageLabel): string {
  return [kind, quantity, ingredient, total !== undefined && `for ${total}`].filter(Boolean).join(" ");
}

export function prCase(
  { text, needsModel, ...label }: z.infer<typeof MessageCase>,
  readOffer: OfferReader,
): RoleCase {
  return {
    role: "pr",
    about: text,
    needsModel,
    async run(model, occasion) {
      const reading = readOffer(text);
      const isAsked = model && reading.kind === "unread";
      const [byModel] = isAsked
        ? await askModelToRead(model, [{ text, reading, sender: STRANGER }], occasion)
        : [];
      const got = labelOf(byModel ?? reading);
      return {
        isRight: describe({ ...got, ...label }) === describe(got),
        expected: describe(label),
        got: describe(got),
      };
    },
  };
}
