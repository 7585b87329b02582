import { type Job, simulate, type Verdict } from "./simulate.ts";

/** The virtual clock replaces a thread's timers, so each thread plays one game at a time. */
export default function play(job: Job): Promise<Verdict> {
  return simulate(job);
}
