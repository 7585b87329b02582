import { z } from "zod";
import { UserError } from "../../game/errors.ts";
import { MAX_MESSAGE_LENGTH } from "../../game/rules.ts";

const text = z.string().max(MAX_MESSAGE_LENGTH);

const Order = z
  .strictObject({
    order: text.describe("What the customer says; leave it empty to order the dish by its name"),
    dish: z.string().optional().describe("The dish that they pay for; by default, what the rules read"),
    name: text.optional().describe("The customer's name"),
    intolerance: z.string().optional().describe("An ingredient that harms them, whether or not they say so"),
  })
  .describe("A customer orders. The game first moves on to service");
export type Order = z.infer<typeof Order>;

const Letter = z
  .strictObject({
    message: text.min(1).describe("What the rival writes"),
    from: z.int().optional().describe("The rival's restaurant id; the first rival by default"),
  })
  .describe("A rival writes to us. Between turns, the next one starts first");
export type Letter = z.infer<typeof Letter>;

const Announcement = z
  .strictObject({ event: text.min(1).describe("Its type"), data: z.unknown().optional() })
  .describe(
    "The server sends an event, such as one for an extension. Between turns, the next one starts first",
  );
export type Announcement = z.infer<typeof Announcement>;

const Move = z
  .enum(["next phase", "play a turn"])
  .describe("Play out this phase and enter the next, or play on until a turn has ended");

export const SandboxCommand = z.union([
  Move,
  Order,
  Letter,
  Announcement,
  z
    .string()
    .max(2 * MAX_MESSAGE_LENGTH)
    .describe('The same in plain text, such as "order: …" or "message: …"'),
]);
export type SandboxCommand = z.infer<typeof SandboxCommand>;

export function readCommand(command: SandboxCommand): z.infer<typeof Move> | Order | Letter | Announcement {
  if (typeof command !== "string") return command;
  const [, kind, words = ""] = /^(order|message)\b:?\s*(.*)$/is.exec(command.trim()) ?? [];
  if (kind?.toLowerCase() === "order") return { order: words };
  if (kind && words) return { message: words };
  const move = Move.safeParse(
    command
      .toLowerCase()
      .match(/[a-z]+/g)
      ?.join(" "),
  ).data;
  if (move) return move;
  throw new UserError(
    `${JSON.stringify(command)} is not a command. Send "next phase", "play a turn", "order: …" or "message: …".`,
  );
}
