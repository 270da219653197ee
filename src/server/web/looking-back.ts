import { z } from "@hono/zod-openapi";
import { WAKE_STATES } from "../../mind/waking/history.ts";
import { bookmark, bookmarkText, json, limit, REFUSALS, type Routes, time } from "../routes.ts";

const silence = z.object({
  id: z.string(),
  at: time,
  kind: z.string(),
  claim: z.string(),
  line: z.string(),
  decisions: z
    .array(z.object({ at: time, action: z.string(), rule: z.string(), reason: z.string() }))
    .describe("Oldest first. A note or a push here was decided in shadow, and not said."),
});

export type Silence = z.output<typeof silence>;

const reading = z.object({
  messages: z.int(),
  remarks: z.array(z.object({ remark: z.string().nullable(), count: z.int() })),
});

export type ReadCounts = z.output<typeof reading>;

const timeline = z.object({
  from: time,
  until: time,
  signals: z.array(z.object({ at: time, signal: z.string(), woke: z.boolean() })),
  wakes: z.array(
    z.object({
      at: time,
      by: z.enum(["agent", "insula"]),
      signal: z.string().nullable().describe("The first that it carried."),
      why: z.string(),
      state: z.enum(WAKE_STATES),
      detail: z.string().nullable().describe("Why it did not go through."),
      usd: z.number(),
    }),
  ),
  timerWakes: z.int().describe("A 30-minute timer's, over as much of that time as is on record."),
  turns: z.array(z.object({ at: time, usd: z.number() })).describe("Insula's own wakes that ran."),
  words: z.array(z.object({ at: time, via: z.string() })),
});

export type Timeline = z.output<typeof timeline>;

export function lookingBackRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/silences",
      summary: "What was noticed and never told, newest first",
      request: { query: z.object({ limit: limit(50), before: bookmark }) },
      responses: {
        200: json("One page.", z.object({ items: z.array(silence), next: z.string().nullable() })),
        ...REFUSALS,
      },
    },
    async (context) => {
      const { items, next } = await context.var.mind.silences(context.req.valid("query"));
      return context.json({ items, next: bookmarkText(next) }, 200);
    },
  );

  routes.openapi(
    {
      method: "get",
      path: "/api/reading",
      summary: "What the noticer made of the last day's messages",
      responses: { 200: json("The commonest remark first. Null counts those not read.", reading), ...REFUSALS },
    },
    async (context) => context.json(await context.var.mind.lastDaysRemarks(), 200),
  );

  routes.openapi(
    {
      method: "get",
      path: "/api/drives/timeline",
      summary: "Every signal, wake and word of the last hours, oldest first",
      request: { query: z.object({ hours: z.coerce.number().int().min(1).max(720).default(24) }) },
      responses: { 200: json("A word is its time and its way alone.", timeline), ...REFUSALS },
    },
    async (context) => context.json(await context.var.mind.timeline(context.req.valid("query").hours), 200),
  );
}
