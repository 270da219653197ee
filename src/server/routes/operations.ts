import { z } from "@hono/zod-openapi";
import type { Health } from "../../run/daemon/loop.ts";
import type { CallerFor } from "../guards.ts";
import { json, REFUSALS, type Routes } from "../routes.ts";

/** What is about the process, and about no one owner. */
export interface Operations {
  /** Whose token opens the metrics, where that is no owner's. */
  operatorFor?: CallerFor;
  health(): Health;
  metrics(): Promise<{ type: string; text: string }>;
  /** Reads the settings again. On a UsageError the old ones stay. */
  reload(): Promise<void>;
}

const health = z.object({ ok: z.boolean(), problem: z.string().optional() });

export function operationRoutes(routes: Routes, operations: Operations): void {
  routes.openapi(
    {
      method: "get",
      path: "/healthz",
      summary: "Whether the loop is running",
      security: [],
      responses: { 200: json("It is.", health), 503: json("A step failed, or three ticks were missed.", health) },
    },
    (context) => {
      const answer = operations.health();
      return context.json(answer, answer.ok ? 200 : 503);
    },
  );

  routes.openapi(
    {
      method: "get",
      path: "/metrics",
      summary: "Prometheus metrics",
      responses: { 200: { description: "Prometheus's text format." }, 401: { description: REFUSALS[401].description } },
    },
    async (context) => {
      const { type, text } = await operations.metrics();
      return context.body(text, 200, { "Content-Type": type });
    },
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/settings/reload",
      summary: "Read the settings again",
      responses: { 200: json("They are in force.", z.object({ reloaded: z.literal(true) })), ...REFUSALS },
    },
    async (context) => {
      await operations.reload();
      return context.json({ reloaded: true as const }, 200);
    },
  );
}
