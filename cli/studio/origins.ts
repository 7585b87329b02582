import { Hono } from "hono";

/** CORS only hides the reply, so any web page could still start a run. This refuses what CORS did not allow. */
export const app = new Hono().use(async (c, next) => {
  const isAllowed = !c.req.header("origin") || c.res.headers.has("access-control-allow-origin");
  return isAllowed ? next() : c.text("This origin is not allowed in langgraph.json.", 403);
});
