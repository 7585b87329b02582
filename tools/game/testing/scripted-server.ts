import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { overSocket } from "../socket.ts";

export const silent = pino({ level: "silent" });

/** A loopback server that answers as the test says, and lists what it was asked. */
export async function scriptedServer(answer) {
  const requests = [];
  const http = createServer(async (request, response) => {
    const body = await text(request);
    const asked = {
      path: request.url,
      headers: request.headers,
      body: body && JSON.parse(body),
      at: Date.now(),
    };
    requests.push(asked);
    const reply = await answer(asked, response, requests.length);
    if (reply === undefined) return;
    if (typeof reply === "number") response.writeHead(reply).end();
    else response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    http.closeAllConnections();
    http.close();
  });
  const server = {
    url: `http://127.0.0.1:${http.address().port}`,
    apiKey: "the-key",
    restaurantId: 5,
    fetch: overSocket,
  };
  return { server, requests };
}
