import { expect, onTestFinished, test } from "vitest";
import { babble, empty, fail, startFakeEndpoint } from "../../tools/model/testing/fake-endpoint.ts";
import { parseSettings } from "../settings.ts";
import { checkModel } from "./model.ts";

async function check(script) {
  const { url, close } = await startFakeEndpoint(script);
  onTestFinished(close);
  return checkModel(
    parseSettings({ LLM_BASE_URL: url, LLM_API_KEY: "model-secret", GAME_API_KEY: "game-secret" }),
  );
}

test.each([
  [empty, "no usable answer (the answer was empty)"],
  [babble, "does not fit the schema: Certainly!"],
  [
    () => fail(404, "no such model for model-secret and game-secret"),
    "404 no such model for [key] and [key]",
  ],
  [() => fail(200, "out of credit"), "no chat completion: out of credit"],
])("fails a model that play could not use: %#", (script, message) =>
  expect(check(script)).rejects.toThrow(message),
);

test("passes a server that refuses a schema, and says so", async () => {
  expect(await check(({ body }) => (body.response_format ? fail(400) : { answer: "ok" }))).toContain(
    "refuses a schema",
  );
});

test.each(["{oops", "[1]", '{"max_tokens":"lots"}'])(
  "LLM_EXTRA_BODY=%s is refused by name",
  (LLM_EXTRA_BODY) => {
    expect(() => parseSettings({ LLM_EXTRA_BODY })).toThrow(/^LLM_EXTRA_BODY\S* must be/);
  },
);
