import { z } from "zod";
import { printable } from "../../game/text.ts";
import { Alert } from "./alert.ts";

/** An alert's start or its end. */
export const Change = Alert.extend({ status: z.enum(["started", "cleared"]), at: z.iso.datetime() });
export type Change = z.infer<typeof Change>;

export type Delivery =
  | { readonly status: "sent" }
  /** It was not taken, and may be sent again after this time. */
  | { readonly status: "retry"; readonly cause: string; readonly afterMs: number }
  /** It would be refused again, or may have arrived. */
  | { readonly status: "dropped"; readonly cause: string };

/** Longer than `fetch` tries to connect for, so a post that times out did reach the server. */
const TIMEOUT_MS = 15_000;
/** Escaping can double it, and Discord takes 2,000 characters. */
const MAX_LENGTH = 600;
const DISCORD_NO_PREVIEWS = 4;

/** A cause never holds the address, nor the words of an error or a reply, which may repeat it. */
export async function post(url: string, change: Change): Promise<Delivery> {
  try {
    const { ok, status, headers, body } = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(payloadOf(change)),
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await body?.cancel();
    if (ok) return { status: "sent" };
    const cause = `HTTP ${status}`;
    if (status !== 429 && status < 500) return { status: "dropped", cause };
    return { status: "retry", cause, afterMs: 1000 * Number(headers.get("retry-after")) || 0 };
  } catch (error) {
    const { name, cause } = error as Error & { cause?: { code?: string } };
    if (name === "TimeoutError") return { status: "dropped", cause: "no answer" };
    return { status: "retry", cause: cause?.code ?? "no connection", afterMs: 0 };
  }
}

/** Slack reads `text` and Discord `content`, and each ignores the other's fields. A program reads `alert`. */
export function payloadOf(change: Change): object {
  const [id, title, detail] = [change.id, change.title, change.detail].map(inert);
  const mark = change.level === "critical" ? "🔴" : "🟠";
  const line =
    change.status === "started" ? `${mark} Opuscoli: ${title}. ${detail}` : `✅ Opuscoli, cleared: ${title}.`;
  const message = cut(line);
  return {
    text: message.replaceAll("&", "&amp;"),
    mrkdwn: false,
    unfurl_links: false,
    content: message.replace(/[\\*_~`|[\]]/g, "\\$&"),
    allowed_mentions: { parse: [] },
    flags: DISCORD_NO_PREVIEWS,
    alert: { ...change, id, title, detail },
  };
}

const LOOK_ALIKES: Record<string, string> = { "@": "(at)", "<": "‹", ">": "›", "://": "∶//" };

/** Rivals' names and the server's words, as one line that mentions nobody and links nowhere. */
function inert(text: string): string {
  return cut(printable(text).replace(/[@<>]|:\/\//g, (found) => LOOK_ALIKES[found] ?? ""));
}

function cut(text: string): string {
  // Half of a surrogate pair is not valid text.
  return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH).replace(/\p{Cs}$/u, "")}…` : text;
}
