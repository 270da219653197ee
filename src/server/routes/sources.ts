import { z } from "@hono/zod-openapi";
import { event } from "../../events/event.ts";
import { LIMITS, withinTextLimit } from "../../events/limits.ts";
import { json, jsonBody, REFUSALS, type Routes, time } from "../routes.ts";

const secondsLeft = z.int().nullable().describe("At the pace so far.");

const sources = z.object({
  items: z.array(
    z.object({
      name: z.string(),
      heardAt: time.nullable().describe("Its last good poll."),
      failures: z.int().describe("In a row, since then."),
      detail: z.string().nullable(),
      sync: z.object({ taken: z.int(), remaining: z.int(), secondsLeft }).nullable().describe("While it catches up."),
    }),
  ),
  backlog: z.int().describe("Stored, and not yet read by the extractor."),
  backlogSecondsLeft: secondsLeft,
});

export type Sources = z.output<typeof sources>;

const [message, calendar] = event.options;
const events = z.array(z.discriminatedUnion("type", [message, calendar])).max(LIMITS.requestEvents);
const cut = (given: z.output<typeof events>) =>
  given.map((one) => (one.type === "message" ? { ...one, text: withinTextLimit(one.text) } : one));

export function sourceRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/sources",
      summary: "How each source and polled sensor is doing",
      responses: { 200: json("In the order of the settings.", sources), ...REFUSALS },
    },
    async (context) => context.json(await context.var.mind.sources(), 200),
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/import",
      summary: "Store one part of an export",
      request: jsonBody(
        z.object({
          events,
          earlier: events.describe("Noticed only where still open and closing in the future."),
          more: z.boolean().describe("Another part follows, so nothing is noticed yet."),
        }),
      ),
      responses: { 202: json("They are on disk.", z.object({ accepted: z.int(), duplicates: z.int() })), ...REFUSALS },
    },
    async (context) => {
      const { events, earlier, more } = context.req.valid("json");
      const part = { events: cut(events), earlier: cut(earlier), more };
      return context.json(await context.var.mind.importPart(part), 202);
    },
  );
}
