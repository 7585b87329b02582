import { z } from "zod";
import { Topic } from "../../game/offers/reader.ts";
import { chooseAnswer } from "../../nodes/patron/escalation.ts";
import type { RoleCase } from "./case.ts";

const Standing = z.object({ rank: z.int(), balance: z.number() });

export const ProposalCase = z.object({
  about: z.string(),
  topic: Topic,
  isTrusted: z.boolean(),
  rival: Standing.extend({ dealsKept: z.int(), dealsBroken: z.int() }),
  us: Standing.extend({ lastMargin: z.number() }),
  /** Any of these is right. */
  answers: z.array(z.string()),
  needsModel: z.boolean().default(false),
});

export function patronCase({
  about,
  answers,
  needsModel,
  topic,
  isTrusted,
  ...sides
}: z.infer<typeof ProposalCase>): RoleCase {
  return {
    role: "patron",
    about,
    needsModel,
    async run(model, occasion) {
      const got = await chooseAnswer(topic, isTrusted, model && { model, occasion, ...sides });
      return { isRight: answers.includes(got), expected: answers.join(" or "), got };
    },
  };
}
