import { createReadStream, existsSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { constants, createBrotliCompress } from "node:zlib";

/** The highest quality is a hundred times slower, for files about a fifth smaller. */
const QUALITY = 5;

/**
 * Replaces a finished file with `PATH.br`, and works off the main thread. The original goes only once the whole
 * copy is on disk under its final name, so a crash at any point leaves at least one of the two.
 */
export async function compressFile(path: string): Promise<void> {
  const brotli = createBrotliCompress({ params: { [constants.BROTLI_PARAM_QUALITY]: QUALITY } });
  const packed = await pipeline(createReadStream(path), brotli, buffer);
  // It may have been dropped meanwhile, to make room.
  if (!existsSync(path)) return;
  writeFileSync(`${path}.partial`, packed, { flush: true, mode: statSync(path).mode });
  renameSync(`${path}.partial`, `${path}.br`);
  rmSync(path);
}
