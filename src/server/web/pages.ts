import { serveStatic } from "@hono/node-server/serve-static";
import type { MiddlewareHandler } from "hono";
import { shipped } from "../../run/shipped.ts";
import type { Routes } from "../routes.ts";

const POLICY =
  "default-src 'none'; script-src 'self'; font-src 'self'; connect-src 'self'; manifest-src 'self'; " +
  "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/** The screen's frame takes its policy from the page, and a model's HTML has only what is written in it. */
const policyFor = (path: string) =>
  path === "/screen"
    ? `${POLICY}; style-src 'self' 'unsafe-inline'; img-src 'self' data:`
    : `${POLICY}; style-src 'self'; img-src 'self'`;

/** No answer may load from elsewhere, be framed or read by another site, or be kept unless it says so. */
export const safeHeaders: MiddlewareHandler = async (context, next) => {
  await next();
  context.header("Content-Security-Policy", policyFor(context.req.path));
  context.header("Cross-Origin-Resource-Policy", "same-origin");
  context.header("Cross-Origin-Opener-Policy", "same-origin");
  context.header("Referrer-Policy", "same-origin");
  context.header("X-Content-Type-Options", "nosniff");
  context.header("X-DNS-Prefetch-Control", "off");
  if (!context.res.headers.has("Cache-Control")) context.header("Cache-Control", "no-store");
};

/** The built app holds nobody's data, so it is open. It is read from disk when asked for, and never held. */
export function appFiles(routes: Routes): void {
  const files = serveStatic({
    root: shipped("dist/web"),
    precompressed: true,
    rewriteRequestPath: (path) => path.replace(/^\/(screen|hub)$/, "/$1.html"),
  });
  // A file in assets/ is named for its content.
  routes.get("/assets/*", async (context, next) => {
    await next();
    if (context.res.ok) context.header("Cache-Control", "public, max-age=31536000, immutable");
  });
  routes.get("*", files);
}
