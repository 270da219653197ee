import { z } from "@hono/zod-openapi";
import { slotFor } from "../../mind/care/typed-times.ts";
import { GROUPS } from "../../mind/loose-ends/shown.ts";
import { byId, found, json, jsonBody, problem, REFUSALS, REFUSALS_BY_ID, type Routes, time } from "../routes.ts";
import { ANSWERED, chosen, source } from "./today.ts";

const looseEnd = z.object({
  id: z.string(),
  kind: z.string(),
  group: z.enum(GROUPS).describe("For you to do, waiting on others, or either while it is snoozed."),
  who: z.string(),
  quote: z.string(),
  text: z.string().describe("As a note would say it."),
  title: z.string().nullable().describe("A mail's subject, or a chat's name."),
  amount: z.string().nullable(),
  closesAt: time.nullable(),
  allDay: z.boolean().describe("`closesAt` is the midnight that ends a day."),
  sources: z.array(z.string()).describe("The ids of its messages and calendar entries."),
  fromOwner: z.boolean().describe("The owner wrote the quote."),
  toldAt: time.nullable(),
  snoozedUntil: time.nullable(),
  speaks: z
    .object({ at: time, via: z.enum(["note", "push"]) })
    .nullable()
    .describe("When Insula means to speak of it, if nothing happens before then."),
  veto: z.string().nullable().describe("Why a second opinion keeps it from being told."),
  draft: z
    .object({ text: z.string(), mailto: z.string().nullable() })
    .nullable()
    .describe("A reply that the model wrote. It has not been sent."),
});

export const looseEndList = z.object({
  items: z.array(looseEnd),
  counts: z.object({ yours: z.int(), theirs: z.int(), snoozed: z.int() }).describe("Whatever the limit."),
});

const newDate = z.object({
  date: z.iso.date("must be a day like 2026-03-06").describe("In the owner's zone."),
  time: z
    .string()
    .max(20)
    .transform((typed) => slotFor(typed) ?? "")
    .refine(Boolean, "must be written like 15:00 or 3pm")
    .optional()
    .describe("Without one, it closes at that day's end."),
});

const missed = z.object({ message: z.string().describe("Its id."), source: z.string().optional() });

const LISTED_AT = "/api/loose-ends";

export function looseEndRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/loose-ends",
      summary: "All that is open, told or not, soonest first",
      request: {
        query: z.object({
          q: z.string().max(300).optional().describe("Words that must all be there."),
          limit: z.coerce.number().int().min(1).optional().describe("The most of each group. Without it, all."),
        }),
      },
      responses: { 200: json("Those with no time come last, newest first.", looseEndList), ...REFUSALS },
    },
    async ({ req, var: { mind }, json }) => json(await mind.looseEnds(req.valid("query")), 200),
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/loose-ends",
      summary: "You should have caught this: open a loose end on a message, and learn from it",
      request: jsonBody(missed),
      responses: { 201: json("It is open.", looseEnd), 404: problem("There is no such message."), ...REFUSALS },
    },
    async ({ req, var: { mind }, json }) => {
      const { message, source } = req.valid("json");
      return json(found(await mind.openMissed(message, source), "/api/messages"), 201);
    },
  );

  routes.openapi(
    {
      method: "get",
      path: "/api/loose-ends/{id}/sources",
      summary: "The messages and calendar entries that it rests on",
      request: byId,
      responses: { 200: json("Oldest first.", z.object({ items: z.array(source) })), ...REFUSALS_BY_ID },
    },
    async ({ req, var: { mind }, json }) => {
      const sources = await mind.looseEndSources(req.valid("param").id);
      return json({ items: found(sources, LISTED_AT) }, 200);
    },
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/loose-ends/{id}",
      summary: "Mark it as done or a wrong call, snooze it, or undo the last change",
      request: { ...byId, ...jsonBody(chosen) },
      responses: ANSWERED,
    },
    async ({ req, var: { mind }, json }) => {
      const answer = await mind.answerLooseEnd(req.valid("param").id, req.valid("json"));
      return json({ answer: found(answer, LISTED_AT) }, 200);
    },
  );

  routes.openapi(
    {
      method: "patch",
      path: "/api/loose-ends/{id}",
      summary: "Change its date",
      request: { ...byId, ...jsonBody(newDate) },
      responses: ANSWERED,
    },
    async ({ req, var: { mind }, json }) => {
      const answer = await mind.changeDate(req.valid("param").id, req.valid("json"));
      return json({ answer: found(answer, LISTED_AT) }, 200);
    },
  );
}
