import { expect, it } from "vitest";
import { request } from "./http.ts";
import { scriptedServer } from "./testing/scripted-server.ts";

it("takes a reply that came in time, though our thread was busy past the deadline", async () => {
  const { server } = await scriptedServer((_, response) => {
    response.end("in time");
    setImmediate(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3100));
  });
  expect((await request(server, "/recipes", 3000)).body).toBe("in time");
});
