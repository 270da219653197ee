import { z } from "@hono/zod-openapi";
import { tokenIn } from "../guards.ts";
import { listOf, type Routes, removalRoute, time } from "../routes.ts";

// Each names those after it as well, so the first that is there wins.
const BROWSERS = {
  Scriptable: /Scriptable/,
  Edge: /Edg\w*\//,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Mac: /Macintosh/,
  Windows: /Windows/,
  Linux: /Linux/,
};

/** "Safari on iPhone". Only these words are kept, and nothing that the caller wrote. */
export function deviceOf(userAgent = ""): string | null {
  const among = (names: Record<string, RegExp>) =>
    Object.entries(names).find(([, sign]) => sign.test(userAgent))?.[0] ?? [];
  return [BROWSERS, SYSTEMS].flatMap(among).join(" on ") || null;
}

const holder = z.object({
  id: z.string().describe("It opens nothing."),
  kind: z
    .enum(["session", "link", "screen", "hub", "widget", "subscription"])
    .describe("A `link` signs a browser in. A `subscription` has no session."),
  device: z.string().nullable().describe("What last used it."),
  madeAt: time.nullable(),
  usedAt: time.nullable().describe("To five minutes."),
  notified: z.boolean().describe("It takes Web Push."),
  isThisOne: z.boolean(),
});

export type Holder = z.output<typeof holder>;

export function deviceRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/links",
      summary: "Every session, link and subscribed device",
      responses: listOf(holder),
    },
    async (context) => context.json({ items: await context.var.mind.devices(tokenIn(context) ?? "") }, 200),
  );

  removalRoute(routes, { list: "/api/links", summary: "Revoke one, with its pushes" }, (mind, id) =>
    mind.revokeDevice(id),
  );
}
