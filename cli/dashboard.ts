import { startDashboard } from "../dashboard/server.ts";
import type { Demo } from "../dashboard/view/view.ts";
import { openArchive } from "./archive.ts";
import { untilInterrupted } from "./signals.ts";

export async function dashboard({ port }: { port: number }): Promise<void> {
  // The demo that started us, if one did, says how it stands.
  let demo: Demo = null;
  process.on("message", (message: { demo?: Demo }) => {
    demo = message.demo ?? demo;
  });
  const { url, close } = await startDashboard(openArchive(), port, () => demo);
  untilInterrupted().addEventListener("abort", close);
  // One that the demo started ends with the demo, however that ends.
  process.once("disconnect", close).channel?.unref();
  console.log(`The dashboard is at ${url}`);
}
