import type { Run } from "./run.ts";

/** Longer than any wait that play itself calls for. */
const STUCK_MS = 120_000;
const STREAM = "the event stream has been down";

/** Tells a player that is waiting for the game from one that is stuck. */
export interface Progress {
  /** The same runs, timed. */
  watch(run: Run): Run;
  onConnection(isUp: boolean): void;
  /** In words, or null while all is well. */
  whyStuck(): string | null;
}

export function createProgress(): Progress {
  /** What has been tried without success, from when, and until when if the last try has failed. */
  const stalls = new Map<string, { since: number; until: number }>();

  function begin(what: string): void {
    stalls.set(what, { since: stalls.get(what)?.since ?? performance.now(), until: Infinity });
  }

  begin(STREAM);
  return {
    watch:
      (run) =>
      async (lane, ...rest) => {
        const what = `the ${lane} lane has finished no run`;
        begin(what);
        try {
          const followUps = await run(lane, ...rest);
          stalls.delete(what);
          return followUps;
        } catch (error) {
          Object.assign(stalls.get(what) ?? {}, { until: performance.now() });
          throw error;
        }
      },
    onConnection: (isUp) => (isUp ? void stalls.delete(STREAM) : begin(STREAM)),
    whyStuck() {
      for (const [what, { since, until }] of stalls) {
        const ms = Math.min(until, performance.now()) - since;
        if (ms > STUCK_MS) return `${what} for ${Math.round(ms / 1000)} s`;
      }
      return null;
    },
  };
}
