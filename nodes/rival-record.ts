import type { Dependencies } from "./dependencies.ts";

export interface RivalRecord {
  readonly dealsKept: number;
  readonly dealsBroken: number;
}

/** A rival's deals over the whole game, from the memory server, to put before a model. */
export async function recallRecord(
  { recall }: Dependencies,
  role: "pr" | "patron",
  counterpartId: number,
): Promise<RivalRecord> {
  const count = async (status: "kept" | "broken"): Promise<number> =>
    (await recall(role, "read_deals", { where: { counterpartId, status }, limit: 1 })).total;
  return { dealsKept: await count("kept"), dealsBroken: await count("broken") };
}
