import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { UserError } from "../../game/errors.ts";
import { areCheckpointsDamaged, checkpointsPath, memoryPath, verifyDatabase } from "../../memory/database.ts";

export function checkDatabase(dataDir: string): string {
  if (!isWritable(resolve(dataDir))) {
    throw new UserError(
      `Cannot write to ${dataDir}. Run as the user who owns it, or set OPUSCOLI_DATA_DIR to a folder that you can write to.`,
    );
  }
  const path = memoryPath(dataDir);
  verifyDatabase(path);
  const state = existsSync(path) ? `${path} is sound` : `${path} will be made on first play`;
  return areCheckpointsDamaged(checkpointsPath(dataDir))
    ? `${state}; the checkpoints are damaged, and play will set them aside`
    : state;
}

/** A folder that is not there yet can be made if its nearest parent can be written to. */
function isWritable(folder: string): boolean {
  if (!existsSync(folder)) return isWritable(dirname(folder));
  try {
    accessSync(folder, constants.W_OK);
    return statSync(folder).isDirectory();
  } catch {
    return false;
  }
}
