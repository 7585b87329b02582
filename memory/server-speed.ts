import { clamp } from "es-toolkit";
import { USUAL_PHASE_MS } from "../game/phases.ts";
import type { LiveValues } from "./live-state.ts";

/**
 * How long `realMs` of the real game lasts on this server, going by the phases seen so far, and at least
 * `minMs`. It sets how often we look and how long we wait; it never moves the phase.
 */
export function scaleToServerSpeed(
  { phaseMs }: Pick<LiveValues, "phaseMs">,
  realMs: number,
  minMs: number,
): number {
  const phase = (["closed_bid", "speaking", "waiting", "serving"] as const).find((name) => phaseMs[name]);
  const pace = phase ? (phaseMs[phase] ?? 0) / USUAL_PHASE_MS[phase] : 1;
  return Math.round(clamp(realMs * pace, Math.min(minMs, realMs), realMs));
}

/** The share of service that has gone by; undefined when we missed its start. */
export function serviceElapsed({
  liveState,
  now,
}: {
  liveState: LiveValues;
  now(): number;
}): number | undefined {
  if (liveState.announcedAt === null) return undefined;
  const length = liveState.phaseMs.serving ?? scaleToServerSpeed(liveState, USUAL_PHASE_MS.serving, 1);
  return (now() - liveState.announcedAt) / length;
}
