import { z } from "@hono/zod-openapi";
import { CHOICES } from "../../door/phone.ts";
import { URGENCIES } from "../../door/today.ts";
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
  type Routes,
  time,
} from "../routes.ts";
import { dose } from "./care.ts";
import { instruction } from "./instructions.ts";

export const source = z.object({
  source: z.string(),
  id: z.string(),
  at: time.describe("When a message was sent, or a calendar entry starts."),
  from: z.string().nullable(),
  title: z.string().nullable().describe("A mail's subject, a group's name, or an entry's place."),
  text: z.string().describe("About 600 characters: those around `marked`, or else its first."),
  marked: z.string().nullable().describe("The sentence that is cited, in `text` or in `title`."),
});

const note = z.object({
  id: z.string(),
  at: time,
  text: z.string(),
  noticing: z.string().nullable(),
  origin: z.string(),
  thought: z.string().describe("The journal entry that explains it."),
  urgency: z.enum(URGENCIES),
  kind: z.string().nullable(),
  closesAt: time.nullable(),
  line: z.string().nullable().describe("The sentence that it rests on."),
  sources: z.array(source),
});

const page = z.object({
  now: time,
  timeZone: z.string(),
  proactivity: z.string(),
  notes: z.array(note),
  pushed: z.array(note).describe("The last day's pushes that reached the phone, in full."),
  doses: z.array(dose),
});

export type Note = z.output<typeof note>;
export type TodayPage = z.output<typeof page>;

export const chosen = z.object({
  choice: z.enum([...CHOICES, "undo"]).describe("`undo` takes back the last of the others."),
  minutes: z.number().positive().optional().describe("How long to snooze. It comes back sooner if it would close."),
});

export const ANSWERED = {
  200: json("What came of it.", z.object({ answer: z.string() })),
  409: problem("There is nothing to undo, or it is dealt with."),
  ...REFUSALS_BY_ID,
};

const undoableChoice = z.object({
  id: z.string().describe("Of the loose end, or of a note that is about none."),
  word: z.string().nullable().describe("The note or push that it was made on."),
  choice: z.enum([...CHOICES, "date"]),
  at: time,
  text: z.string(),
});

export function todayRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/today",
      summary: "What waits for the owner, most urgent first",
      responses: {
        200: json("The last week's notes that are not dealt with, and the day's doses.", page),
        ...REFUSALS,
      },
    },
    async (context) => context.json(await context.var.mind.today(), 200),
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/today/{id}",
      summary: "Mark a note or a push as done or a wrong call, snooze it, or undo that",
      request: { ...byId, ...jsonBody(chosen) },
      responses: ANSWERED,
    },
    async (context) => {
      const answer = await context.var.mind.answerWord(context.req.valid("param").id, context.req.valid("json"));
      return context.json({ answer: found(answer, "/api/today") }, 200);
    },
  );

  routes.openapi(
    {
      method: "get",
      path: "/api/choices",
      summary: "The last choice on each note and loose end, newest first, which can be undone",
      request: { query: z.object({ limit: limit(50) }) },
      responses: listOf(undoableChoice),
    },
    async ({ req, var: { mind }, json }) => json({ items: await mind.undoableChoices(req.valid("query").limit) }, 200),
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/today/{id}/leave-alone",
      summary: "Say nothing more of a note's sender or chat",
      request: { ...byId, ...jsonBody(z.object({ what: z.enum(["sender", "chat"]) })) },
      responses: { 201: json("The standing instruction that was made.", instruction), ...REFUSALS_BY_ID },
    },
    async (context) => {
      const { what } = context.req.valid("json");
      const made = await context.var.mind.leaveAlone(context.req.valid("param").id, what);
      return context.json(found(made, "/api/today"), 201);
    },
  );
}
