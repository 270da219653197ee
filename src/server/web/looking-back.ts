import { z } from "@hono/zod-openapi";
import { DAY, HOUR, MINUTE, utc } from "../../events/time.ts";
import { WAKE_STATES, wakesSince } from "../../mind/waking/history.ts";
import { TIMER_MINUTES } from "../../mind/waking/views.ts";
import { firstSignalAt, remarksBetween, signalsSince, untoldNoticings } from "../../store/app/looking-back.ts";
import { worded } from "../../store/noticed/worded.ts";
import { wordsSince } from "../../store/said/words.ts";
import { bookmark, json, limit, nextAfter, REFUSALS, type Routes, time } from "../routes.ts";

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

export type Reading = z.output<typeof reading>;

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
      const { limit, before } = context.req.valid("query");
      const untold = await context.var.mind.look(async ({ store, settings }) =>
        worded(store, await untoldNoticings(store, limit + 1, before), settings.zone),
      );
      const items = untold.slice(0, limit).map(({ id, at, kind, claim, line, decisions }) => ({
        id,
        at: utc(at),
        kind,
        claim,
        line,
        decisions: decisions.map(({ at, action, rule, reason }) => ({ at: utc(at), action, rule, reason })),
      }));
      return context.json({ items, next: nextAfter(untold, limit) }, 200);
    },
  );

  routes.openapi(
    {
      method: "get",
      path: "/api/reading",
      summary: "What the noticer made of the last day's messages",
      responses: { 200: json("The commonest remark first. Null counts those not read.", reading), ...REFUSALS },
    },
    async (context) => {
      const remarks = await context.var.mind.look(({ store, now }) => remarksBetween(store, now - DAY, now));
      return context.json({ messages: remarks.reduce((sum, { count }) => sum + count, 0), remarks }, 200);
    },
  );

  routes.openapi(
    {
      method: "get",
      path: "/api/drives/timeline",
      summary: "Every signal, wake and word of the last hours, oldest first",
      request: { query: z.object({ hours: z.coerce.number().int().min(1).max(720).default(24) }) },
      responses: { 200: json("A word is its time and its way alone.", timeline), ...REFUSALS },
    },
    async (context) => {
      const answer = await context.var.mind.look(async (moment) => {
        const { store, now } = moment;
        const since = now - context.req.valid("query").hours * HOUR;
        const wakes = await wakesSince(moment, since);
        const onRecordMs = now - Math.max(since, (await firstSignalAt(store)) ?? now);
        return {
          from: utc(since),
          until: utc(now),
          signals: (await signalsSince(store, since)).map((signal) => ({ ...signal, at: utc(signal.at) })),
          wakes,
          timerWakes: Math.max(1, Math.round(onRecordMs / (TIMER_MINUTES * MINUTE))),
          turns: wakes.flatMap(({ by, state, at, usd }) => (by === "insula" && state !== "failed" ? { at, usd } : [])),
          words: (await wordsSince(store, since)).map(({ at, via }) => ({ at: utc(at), via })),
        };
      });
      return context.json(answer, 200);
    },
  );
}
