import { z } from "@hono/zod-openapi";
import { Refusal } from "../refusals.ts";
import {
  byId,
  found,
  json,
  jsonBody,
  limit,
  listOf,
  problem,
  REFUSALS,
  REFUSALS_BY_ID,
  REMOVED,
  type Routes,
  removalRoute,
  time,
} from "../routes.ts";

const wake = z.object({
  id: z.string(),
  at: time,
  wake: z.string(),
  whyILooked: z.string(),
  state: z.enum(["waiting", "running", "done", "failed", "dropped"]),
  detail: z.string().nullable().describe("Why it failed, or was dropped."),
  did: z.array(z.string()),
  hasEntry: z.boolean().describe("The journal has an entry under the same id."),
  calls: z.number(),
  usd: z.number(),
});

export type ShownWake = z.output<typeof wake>;

const spend = z.object({
  model: z.string().nullable(),
  noticerModel: z.string().nullable(),
  dailyCapUsd: z.number(),
  spentTodayUsd: z.number(),
  items: z.array(
    z.object({
      date: z.iso.date(),
      reason: z.string(),
      model: z.string(),
      calls: z.number(),
      unsettledCalls: z.number().describe("Counted at their worst case."),
      inputTokens: z.number(),
      cachedTokens: z.number(),
      outputTokens: z.number(),
      usd: z.number(),
    }),
  ),
});

const offer = z.object({
  id: z.string(),
  at: time,
  entry: z.string(),
  tool: z.string(),
  text: z.string(),
  state: z.enum(["open", "expired", "declined", "accepted", "done", "failed"]),
  result: z.string().nullable(),
});

const chat = z.object({ source: z.string(), thread: z.string() });
const promise = z.object({ id: z.string(), at: time, about: z.string(), chat: chat.nullable() });
export type ShownPromise = z.output<typeof promise>;
const paged = { query: z.object({ limit: limit(100) }) };

export function turnRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/mind/wakes",
      summary: "Every turn, the silent ones too, newest first",
      request: paged,
      responses: listOf(wake),
    },
    async (context) => context.json({ items: await context.var.mind.turns(context.req.valid("query").limit) }, 200),
  );

  routes.openapi(
    {
      method: "get",
      path: "/api/mind/spend",
      summary: "Where the money went",
      request: { query: z.object({ days: limit(7) }) },
      responses: { 200: json("By the owner's date, reason and model.", spend), ...REFUSALS },
    },
    async (context) => context.json(await context.var.mind.spend(context.req.valid("query").days), 200),
  );

  routes.openapi(
    {
      method: "get",
      path: "/api/offers",
      summary: "What waits, or waited, for the owner's tap",
      request: paged,
      responses: listOf(offer),
    },
    async (context) => context.json({ items: await context.var.mind.offers(context.req.valid("query").limit) }, 200),
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/offers/{id}",
      summary: "Accept or decline an offer",
      request: { ...byId, ...jsonBody(z.object({ choice: z.enum(["accept", "decline"]) })) },
      responses: {
        200: json("An accepted one runs in the background.", offer),
        409: problem("It was answered before, or has expired."),
        ...REFUSALS_BY_ID,
      },
    },
    async (context) => {
      const state = context.req.valid("json").choice === "accept" ? "accepted" : "declined";
      const answer = await context.var.mind.answerOffer(context.req.valid("param").id, state);
      const { offer, taken } = found(answer, "/api/offers");
      if (!taken) throw new Refusal("conflict", `That offer is no longer open: it is ${offer.state}.`);
      return context.json(offer, 200);
    },
  );

  routes.openapi(
    {
      method: "get",
      path: "/api/mind/promises",
      summary: "The follow-throughs that wait, soonest first",
      responses: listOf(promise),
    },
    async (context) => context.json({ items: await context.var.mind.promises() }, 200),
  );

  removalRoute(routes, { list: "/api/mind/promises", summary: "Cancel a follow-through" }, (mind, id) =>
    mind.cancelPromise(id),
  );

  routes.openapi(
    {
      method: "get",
      path: "/api/mind/stand-downs",
      summary: "The chats that Insula has stood down from",
      responses: listOf(chat.extend({ until: time, byOwner: z.boolean() })),
    },
    async (context) => context.json({ items: await context.var.mind.standDowns() }, 200),
  );

  routes.openapi(
    {
      method: "delete",
      path: "/api/mind/stand-downs",
      summary: "End a stand-down",
      request: { query: chat },
      responses: REMOVED,
    },
    async (context) => {
      const removed = await context.var.mind.endStandDown(context.req.valid("query"));
      return context.json({ removed: found(removed, "/api/mind/stand-downs") }, 200);
    },
  );
}
