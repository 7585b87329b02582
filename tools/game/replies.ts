import type { ZodError } from "zod";
import { listIn, type Shape, salvage } from "../../game/salvage.ts";
import type { Notify } from "../../memory/notices.ts";
import type { Exchange } from "./http.ts";
import { excerpt } from "./intake.ts";
import { oddField, RequestError } from "./request-error.ts";

/** A reply to a GET, to be read as one row or as a list. Whatever is odd in it is told to `notify`. */
export interface JsonReply {
  /** How many rows it holds, if it is a list. */
  readonly length: number;
  one<Row>(shape: Shape<Row>): Row;
  /** One odd row, such as a rival's, does not cost us the rest. `only` picks the ids that are worth validating. */
  list<Row>(shape: Shape<Row>, only?: (id: string) => boolean): Row[];
}

export function readJson(path: string, { status, body }: Exchange, notify: Notify): JsonReply {
  const answered = `GET ${path} answered ${status}, but`;
  function fail(problem: string): never {
    throw new RequestError(`${answered} ${problem}`, { path, status, fault: "shape" });
  }
  let json: unknown;
  try {
    json = JSON.parse(body);
  } catch {
    fail(`not with JSON: ${excerpt(body) || "the reply is empty"}`);
  }

  const told = new Set<string>();
  function tell(error: ZodError, isKept: boolean): void {
    const subject = `${path.replace(/\?.*/, "")} ${String(error.issues[0]?.path[0] ?? "row")}${isKept ? "" : ", skipped"}`;
    if (told.has(subject)) return;
    told.add(subject);
    const effect = isKept
      ? "Play goes on with what can be made of that field."
      : "Such rows are skipped; if they matter, Opuscoli needs an update.";
    notify({
      kind: "odd_reply",
      subject,
      text: `${answered} in a row ${excerpt(oddField(error))}. ${effect}`,
    });
  }

  return {
    length: listIn(json)?.length ?? 0,
    one(shape) {
      const { row, error } = salvage(shape, json);
      if (row === undefined) return fail(error ? excerpt(oddField(error)) : "with nothing");
      if (error) tell(error, true);
      return row;
    },
    list(shape, only) {
      const all = listIn(json) ?? fail(`not with a list: ${excerpt(body)}`);
      const wanted = only ? all.filter((row) => only(String((row as { id?: unknown } | null)?.id))) : all;
      return wanted.flatMap((each) => {
        const { row, error } = salvage(shape, each);
        if (error) tell(error, row !== undefined);
        return row ?? [];
      });
    },
  };
}
