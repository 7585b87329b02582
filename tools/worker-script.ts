import { extname } from "node:path";
import { fileURLToPath } from "node:url";

export interface WorkerScript {
  readonly url: URL;
  readonly execArgv: string[];
}

/**
 * Finds `NAME.worker.ts` beside the module at `moduleUrl`, whether that runs from source, compiled or bundled.
 * The bundle holds every worker in one folder, so no two may share a name.
 */
export function workerScript(moduleUrl: string, name: string): WorkerScript {
  const extension = extname(fileURLToPath(moduleUrl));
  return {
    url: new URL(`${name}.worker${extension}`, moduleUrl),
    execArgv: extension === ".ts" ? ["--import", new URL("register-tsx.mjs", import.meta.url).href] : [],
  };
}
