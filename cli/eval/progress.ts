import { untilInterrupted } from "../signals.ts";
import { createProgressBar } from "../terminal.ts";

export interface Progress {
  /** Aborts on Ctrl-C. */
  readonly signal: AbortSignal;
  show(done: number, total: number, unit: string): void;
  /** Takes the bar away. After Ctrl-C, it warns that the report is partial, and sets the exit code. */
  end(warn: (message: string) => void): void;
}

/** For work on the main thread. The bar is drawn only by `show`, since its own timer would race on a virtual clock. */
export function watchProgress(): Progress {
  const signal = untilInterrupted();
  const bar = createProgressBar("{bar} {value}/{total} {unit}", { fps: 0.001 });
  return {
    signal,
    show(done, total, unit) {
      if (!process.stderr.isTTY) return;
      if (!bar.isActive) bar.start(total, done, { unit });
      bar.setTotal(total);
      bar.update(done, { unit });
      bar.render();
    },
    end(warn) {
      bar.stop();
      if (!signal.aborted) return;
      warn("Stopped early. This report covers only what was done.");
      process.exitCode = 130;
    },
  };
}
