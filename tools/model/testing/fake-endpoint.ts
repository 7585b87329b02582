import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const misbehaviour = Symbol("misbehaviour");

/** Scripts for an endpoint that misbehaves. Any other script returns its answer: an object, or raw text. */
export const hang = () => new Promise(() => {});
export const babble = () => "Certainly! The stars { are tasty tonight, and so";
export const empty = () => "";
export const fail = (status = 500, message = "scripted failure", headers = {}) => ({
  [misbehaviour]: { status, message, headers },
});
export const leakChannels = (answer) =>
  `<|channel|>analysis<|message|>Perhaps {"a":1}.<|end|><|start|>assistant<|channel|>final<|message|>${JSON.stringify(answer)}<|return|>`;

/** A local OpenAI-compatible server. `script` gets `{ model, instructions, data, body, headers }` and its index. */
export async function startFakeEndpoint(script) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body = await json(incoming);
    const [system, user] = body.messages.map(({ content }) => content);
    const { headers, url } = incoming;
    const request = { model: body.model, instructions: system, data: JSON.parse(user), body, headers, url };
    const answer = await script(request, requests.push(request) - 1);
    const failure = answer?.[misbehaviour];
    response.writeHead(failure?.status ?? 200, { "content-type": "application/json", ...failure?.headers });
    if (failure) return response.end(JSON.stringify({ error: { message: failure.message } }));

    const content = typeof answer === "string" ? answer : JSON.stringify(answer ?? null);
    const [input, output] = [system + user, content].map((text) => Math.ceil(text.length / 4));
    response.end(
      JSON.stringify({
        id: `fake-${requests.length}`,
        object: "chat.completion",
        model: body.model,
        choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", content } }],
        usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
      }),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
