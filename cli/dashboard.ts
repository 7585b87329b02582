import { startDashboard } from "../dashboard/server.ts";
import { openArchive } from "./archive.ts";
import { untilInterrupted } from "./signals.ts";

export async function dashboard({ port }: { port: number }): Promise<void> {
  const { url, close } = await startDashboard(openArchive(), port);
  untilInterrupted().addEventListener("abort", close);
  // One that the demo started ends with the demo, however that ends.
  process.once("disconnect", close).channel?.unref();
  console.log(`The dashboard is at ${url}`);
}
