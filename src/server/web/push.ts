import { z } from "@hono/zod-openapi";
import { TEST_PUSH } from "../../channels/test-push.ts";
import { isPublicKey } from "../../channels/web-push/keys.ts";
import { tokenIn } from "../guards.ts";
import { Refusal } from "../refusals.ts";
import { json, jsonBody, problem, REFUSALS, type Routes } from "../routes.ts";

const state = z.object({
  state: z.enum(["ready", "needs_https", "other_channel"]),
  key: z.string().nullable().describe("The applicationServerKey to subscribe with, when ready."),
  devices: z.int().describe("How many are subscribed."),
  here: z.boolean().describe("Whether this session, or this token, has subscribed one."),
  badge: z.int().describe("How many notes and pushes wait on Today."),
});

export type PushState = z.output<typeof state>;

const subscription = z.object({
  endpoint: z
    .string()
    .max(2048)
    .regex(/^[!-~]+$/, "must be an address"),
  keys: z.object({
    p256dh: z.string().refine(isPublicKey, "must be a P-256 public key, in base64url"),
    auth: z.string().regex(/^[-\w]{22}$/, "must be 16 bytes, in base64url"),
  }),
});

const subscribed = json("Whether it now is.", z.object({ subscribed: z.boolean() }));

export function pushRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/push",
      summary: "Whether Web Push can be used, and by how many devices it is",
      responses: { 200: json("As it stands.", state), ...REFUSALS },
    },
    async (context) => context.json(await context.var.mind.webPushState(tokenIn(context) ?? ""), 200),
  );

  routes.openapi(
    {
      method: "put",
      path: "/api/push/subscription",
      summary: "Subscribe this session's browser, in place of any subscription that it had",
      request: jsonBody(subscription),
      responses: { 200: subscribed, ...REFUSALS },
    },
    async (context) => {
      await context.var.mind.subscribe(tokenIn(context) ?? "", context.req.valid("json"));
      return context.json({ subscribed: true }, 200);
    },
  );

  routes.openapi(
    {
      method: "delete",
      path: "/api/push/subscription",
      summary: "End this session's subscription",
      responses: { 200: subscribed, ...REFUSALS },
    },
    async (context) => {
      await context.var.mind.unsubscribe(tokenIn(context) ?? "");
      return context.json({ subscribed: false }, 200);
    },
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/push/test",
      summary: "Send a test to this session's browser",
      responses: {
        200: json("Its push service took it.", z.object({ sent: z.literal(true) })),
        502: problem("It did not."),
        ...REFUSALS,
      },
    },
    async (context) => {
      const attempt = await context.var.mind.pushTo(tokenIn(context) ?? "", TEST_PUSH);
      if (attempt.status === "sent") return context.json({ sent: true as const }, 200);
      const fate = attempt.status === "unconfirmed" ? "did not say that it took" : "did not take";
      throw new Refusal("push_failed", `The push service ${fate} the test (${attempt.detail}).`);
    },
  );
}
