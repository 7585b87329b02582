/** Aborts on SIGINT or SIGTERM. A second signal ends the process at once. */
export function untilInterrupted(): AbortSignal {
  const controller = new AbortController();
  const signals = ["SIGINT", "SIGTERM"] as const;
  function stop(): void {
    for (const signal of signals) process.off(signal, stop);
    // The terminal has echoed "^C", which would push the next line to the right.
    if (process.stderr.isTTY) process.stderr.write("\r\u001b[K");
    controller.abort();
  }
  for (const signal of signals) process.on(signal, stop);
  return controller.signal;
}
