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
  /** One change is one notice: for a repaired field wherever it shows, and for all that one endpoint has had skipped. */
  function tell({ issues }: ZodError, isKept: boolean): void {
    for (const issue of issues) {
      const subject = isKept ? `field ${String(issue.path[0])}` : `rows of ${path.replace(/\?.*/, "")}`;
      if (told.has(subject)) continue;
      told.add(subject);
      const effect = isKept
        ? "Play goes on with what can be made of that field."
        : "Such rows are skipped; if they matter, Opuscoli needs an update.";
      const text = `${answered} in a row ${excerpt(oddField({ issues: [issue] }))}. ${effect}`;
      notify({ kind: "odd_reply", subject, text });
    }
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
      const wanted = all.filter((row) => {
        const id = (row as { id?: unknown } | null)?.id;
        return !only || !id || only(String(id));
      });
      return wanted.flatMap((each) => {
        const { row, error } = salvage(shape, each);
        if (error) tell(error, row !== undefined);
        return row ?? [];
      });
    },
  };
}
