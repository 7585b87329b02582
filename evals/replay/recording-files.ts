import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../game/errors.ts";
import { MAX_LOG_MB, readBytes } from "../files.ts";

/** Unpacked. A replay holds all that it reads in memory, and a full folder unpacks to gigabytes. */
const MOST_MB = 250;
/** This many characters hold a file's header, or else its first value. */
const OPENING = 4000;

/** The files that `path` stands for: itself, or those in the folder or in its `recordings`. */
function filesAt(path: string): string[] {
  if (!existsSync(path))
    throw new UserError(`There is no recording at ${path}. Give a recording's file or folder.`);
  if (!statSync(path).isDirectory()) return [path];
  const folder = existsSync(join(path, "recordings")) ? join(path, "recordings") : path;
  const names = readdirSync(folder).filter((name) => /\.jsonl(\.br)?$/i.test(name));
  // A crash while compressing can leave both copies of a file.
  return names
    .filter((name) => !names.includes(`${name}.br`))
    .sort()
    .map((name) => join(folder, name));
}

/** Whether a player of ours wrote it, going by how its first file begins. */
export function isOwnRecording(path: string): boolean {
  const [first] = filesAt(path).filter((file) => statSync(file).isFile());
  return first !== undefined && opensAsRecording(readBytes(first, MAX_LOG_MB).toString("utf8", 0, OPENING));
}

export function opensAsRecording(text: string): boolean {
  return /"opuscoli-recording"|\{"kind":"value","id":/.test(text.slice(0, OPENING));
}

/** The latest files of a recording that fit in memory, oldest first. */
export function recordingFiles(path: string, warn: (message: string) => void, mostMb = MOST_MB): string[] {
  const files = filesAt(path);
  let room = mostMb * 2 ** 20;
  const lastLeftOut =
    files.length < 2
      ? -1
      : files.findLastIndex((file, index) => {
          room -= readBytes(file, MAX_LOG_MB).length;
          return room < 0 && index < files.length - 1;
        });
  if (lastLeftOut >= 0)
    warn(
      `Only the latest ${mostMb} MB of ${path} are read. To reach ${files[lastLeftOut]} or an older file, give that file.`,
    );
  return files.slice(lastLeftOut + 1);
}
