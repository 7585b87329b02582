import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const SECRET_PATH = "/services/T0/B0/very-secret-token";

/** A local webhook. It answers each post with the next of `statuses`, and then with 204. `hang` never answers. */
export async function startWebhook(statuses = []) {
  const posts = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const status = statuses.shift() ?? 204;
    if (status === 204) posts.push(body);
    if (status !== "hang") response.writeHead(status).end(status === 204 ? undefined : request.url);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}${SECRET_PATH}`,
    posts,
    heard: () => posts.map(({ alert }) => `${alert.status} ${alert.id}`),
  };
}
