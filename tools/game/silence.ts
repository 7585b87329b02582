const LAST_LOOK_MS = 20;

/**
 * Calls `giveUp` after `ms`, unless the result is called first. When our own thread has been busy, the timer
 * comes due with the answer still unread, so the sockets get a last look.
 */
export function afterSilence(ms: number, giveUp: () => void): () => void {
  let timer = setTimeout(() => {
    timer = setTimeout(giveUp, LAST_LOOK_MS);
  }, ms - LAST_LOOK_MS);
  return () => clearTimeout(timer);
}
