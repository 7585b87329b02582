import { attempt } from "es-toolkit";
import { z } from "zod";
import { UserError } from "../game/errors.ts";
import { READS_PER_SECOND } from "../game/rules.ts";
import { DEFAULT_FLAGS } from "../nodes/dependencies.ts";
import type { GameServer } from "../tools/game/http.ts";
import { overSocket } from "../tools/game/socket.ts";
import { loadEnvFile } from "./env-file.ts";
import { HttpUrl } from "./options.ts";

const key = z.string().regex(/^[\x20-\x7e]+$/, "must be plain ASCII on one line");
const flag = z.stringbool({ error: "must be on or off" });
const positive = (error: string) => z.coerce.number({ error }).positive({ error });
const whole = (error: string) => positive(error).int({ error });
const tokenLimit = z.int("must be a whole number").positive("must be above 0").nullish();
const ExtraBody = z
  .string()
  .transform((text) => attempt((): unknown => JSON.parse(text))[1])
  .pipe(
    z.looseObject(
      { max_tokens: tokenLimit, max_completion_tokens: tokenLimit },
      'must be a JSON object, such as {"temperature":0}',
    ),
  );

const Settings = z.object({
  GAME_URL: HttpUrl.optional(),
  GAME_API_KEY: key.optional(),
  RESTAURANT_ID: whole("must be your restaurant's number, such as 14").optional(),
  GAME_READS_PER_SECOND: positive("must be a number above 0").default(READS_PER_SECOND),
  OPUSCOLI_DATA_DIR: z.string().default("./data"),
  RECORDING_MAX_MB: z.coerce.number("must be a number").min(0, "must be 0 or more").default(200),
  STRATEGY: z.string().default("adaptive"),
  STRATEGY_TIMEOUT_MS: whole("must be a whole number above 0").default(1500),
  LLM_API_KEY: key.optional(),
  LLM_BASE_URL: HttpUrl.optional(),
  LLM_MODEL_LARGE: z.string().default("gpt-oss-120b"),
  LLM_MODEL_SMALL: z.string().default("gpt-oss-20b"),
  LLM_EXTRA_BODY: ExtraBody.optional(),
  LLM_TOKENS_PER_TURN: whole("must be a whole number above 0").default(30_000),
  ENABLE_MARKET_BUYING: flag.default(DEFAULT_FLAGS.marketBuying),
  ENABLE_EMERGENCY_BUY: flag.default(DEFAULT_FLAGS.emergencyBuy),
  ENABLE_MARKET_SELLING: flag.default(DEFAULT_FLAGS.marketSelling),
  ENABLE_PROACTIVE_OUTREACH: flag.default(DEFAULT_FLAGS.proactiveOutreach),
  ALERT_WEBHOOK_URL: z
    .url({ protocol: /^https?$/, error: "must be an http or https address" })
    .refine((text) => !/^[^/]*\/\/[^/]*@/.test(text), "must hold no user name or password")
    .optional(),
  EXTENSIONS: z
    .string()
    .transform((text) =>
      text
        .split(",")
        .map((path) => path.trim())
        .filter(Boolean),
    )
    .default([]),
  STUDIO_BREAKPOINTS: z
    .string()
    .transform((text) =>
      text
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean),
    )
    .default([]),
  OTEL_TRACES_EXPORTER: z.string().optional(),
  OTEL_EXPORTER_OTLP_ENDPOINT: HttpUrl.optional(),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: HttpUrl.optional(),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent"))
    .default("info"),
});
export type Settings = z.infer<typeof Settings>;

/** An empty value counts as unset. An error names the setting and never repeats its value, which may be a key. */
export function parseSettings(environment: Readonly<Record<string, string | undefined>>): Settings {
  const given = Object.entries(environment).map(([name, value]) => [name, value?.trim() || undefined]);
  const result = Settings.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => `${path.join(".")} ${message}`);
  throw new UserError(`${faults.join("; ")}. Correct it in the environment or in .env.`);
}

/** The environment, over `.env` in the working folder. An override of `undefined` unsets a setting. */
export function loadSettings(overrides: { [Name in keyof Settings]?: string } = {}): Settings {
  loadEnvFile();
  return parseSettings({ ...process.env, ...overrides });
}

/** What no log, recording or alert may hold. */
export function secretsOf(settings: Partial<Settings>): (string | undefined)[] {
  return [settings.GAME_API_KEY, settings.LLM_API_KEY, settings.ALERT_WEBHOOK_URL];
}

/** For a command that needs only this one, and so should not fail on a fault in another. */
export function loadSetting<Name extends keyof Settings>(name: Name): Settings[Name] {
  loadEnvFile();
  return parseSettings({ [name]: process.env[name] })[name];
}

export function gameServer(settings: Settings): GameServer {
  const { GAME_URL: url, GAME_API_KEY: apiKey, RESTAURANT_ID: restaurantId } = settings;
  if (url && apiKey && restaurantId) return { url, apiKey, restaurantId, fetch: overSocket };
  const missing = (["GAME_URL", "GAME_API_KEY", "RESTAURANT_ID"] as const).filter((name) => !settings[name]);
  throw new UserError(
    `${missing.join(", ")} not set. Set ${missing.length > 1 ? "them" : "it"} in the environment or in .env; ` +
      "`opuscoli arena` prints settings for a practice game.",
  );
}
