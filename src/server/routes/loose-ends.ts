import { z } from "@hono/zod-openapi";
import { GROUPS, looseEnds } from "../../mind/loose-ends/list.ts";
import { json, REFUSALS, type Routes, time } from "../routes.ts";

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
});

const list = z.object({
  items: z.array(looseEnd),
  counts: z.object({ yours: z.int(), theirs: z.int(), snoozed: z.int() }).describe("Whatever the limit."),
});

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
      responses: { 200: json("Those with no time come last, newest first.", list), ...REFUSALS },
    },
    async ({ req, var: { mind }, json }) =>
      json(await mind.look((moment) => looseEnds(moment, req.valid("query"))), 200),
  );
}
