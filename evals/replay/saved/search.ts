import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { attempt, sortBy } from "es-toolkit";
import { messageOf, UserError } from "../../../game/errors.ts";
import { MAX_LOG_MB, readText } from "../../files.ts";
import type { Warn } from "../recording.ts";
import { opensAsRecording } from "../recording-files.ts";
import { documentsIn } from "./documents.ts";
import { type Place, placeByName } from "./place.ts";
import { dateByNeighbours, type Find, findsIn } from "./shapes.ts";

const MAX_FILES = 50_000;
/** Code and prose may quote a reply, but are no record of one. */
const NO_DATA =
  /^\.|^(?:node_modules|__pycache__|venv)$|\.(?:md|py|ipynb|[cm]?[jt]sx?|html|sqlite.*|db|zip)$/i;
/** In a folder, a file that cannot be read stops the replay only if its name or text has one of these words. */
const OF_THE_GAME = /recipes|restaurant|meals|bid.?history|events?\b|turn|client_spawned|game_/i;
const inNaturalOrder = new Intl.Collator("en", { numeric: true }).compare;

export interface Search {
  readonly finds: readonly Find[];
  /** Whether the finds that have a time stand in its order, across the files. */
  readonly isTimed: boolean;
  /** The files that held nothing of use. */
  readonly unused: readonly string[];
}

/** All that the server said, in a file or anywhere under a folder. */
export function search(root: string, warn: Warn): Search {
  const unused: string[] = [];
  const visited = new Set<string>();

  function inFile(path: string, place: Place): Find[] {
    let text = "";
    try {
      text = readText(path, MAX_LOG_MB);
      if (opensAsRecording(text)) {
        warn(`${path} is a recording of our own, and was left out. Give it, or its folder, by itself.`);
        return [];
      }
      const documents = Array.from(documentsIn(path, text, warn), (document) =>
        findsIn(document, path, place),
      );
      return inOrderOfTime(documents.flat());
    } catch (error) {
      if (path === root || (text && OF_THE_GAME.test(basename(path) + text))) throw error;
      if (OF_THE_GAME.test(basename(path))) warn(messageOf(error));
      return [];
    }
  }

  function visit(path: string, outer: Place): Find[] {
    const [, stats] = attempt(() => statSync(path));
    const real = stats ? realpathSync(path) : path;
    if (visited.has(real)) return [];
    if (visited.add(real).size > MAX_FILES)
      throw new UserError(
        `${root} holds more than ${MAX_FILES} files, which is the limit. Give a folder inside it.`,
      );
    const place = placeByName(outer, basename(resolve(path)));
    const finds = stats?.isDirectory()
      ? readdirSync(path)
          .filter((name) => !NO_DATA.test(name))
          .sort(inNaturalOrder)
          .flatMap((name) => visit(join(path, name), place))
      : stats?.isFile() || path === root
        ? inFile(path, place)
        : [];
    if (finds.length === 0 && !stats?.isDirectory()) unused.push(relative(root, path) || basename(path));
    dateByNeighbours(finds);
    return finds;
  }

  const finds = visit(root, {});
  const events = finds.filter(({ kind }) => kind === "event");
  const isTimed = (events.length > 0 ? events : finds).every(
    ({ kind, place }) => kind === "recipe" || place.time,
  );
  return { finds: isTimed ? sortBy(finds, [({ place }) => place.time ?? 0]) : finds, isTimed, unused };
}

/** A file's own order stands, unless it is newest first, so a time that is missing or goes back takes the last one. */
function inOrderOfTime(finds: Find[]): Find[] {
  const times = finds.flatMap(({ kind, place }) => (kind === "event" && place.time) || []);
  const isNewestFirst =
    times.every((time, index) => time <= (times[index - 1] ?? time)) && times[0] !== times.at(-1);
  let latest = 0;
  for (const find of isNewestFirst ? finds.reverse() : finds) {
    if (find.kind !== "event" && find.place.time) continue;
    latest = Math.max(latest, find.place.time ?? 0);
    if (latest > 0) find.place = { ...find.place, time: latest };
  }
  return finds;
}
