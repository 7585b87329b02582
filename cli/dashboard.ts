import { startDashboard } from "../dashboard/server.ts";
import { openArchive } from "./archive.ts";
import { untilInterrupted } from "./signals.ts";

export async function dashboard({ port }: { port: number }): Promise<void> {
  const { url, close } = await startDashboard(openArchive(), port);
  untilInterrupted().addEventListener("abort", close);
  console.log(`The dashboard is at ${url}`);
}
