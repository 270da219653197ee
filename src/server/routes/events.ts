import { z } from "@hono/zod-openapi";
import { UsageError } from "../../events/errors.ts";
import { event, instant, parseEvents } from "../../events/event.ts";
import { LIMITS } from "../../events/limits.ts";
import { Refusal } from "../refusals.ts";
import { json, jsonBody, limit, problem, REFUSALS, type Routes } from "../routes.ts";

function batchIn(body: string): unknown[] {
  let data: unknown;
  try {
    data = JSON.parse(body);
  } catch {
    throw new UsageError("The body is not valid JSON. Send one event, or an array of them.");
  }
  return Array.isArray(data) ? data : [data];
}

const tooLarge = (message: string) => new Refusal("too_large", message);

export function eventRoutes(routes: Routes): void {
  // The body is read by the same parser as a file's lines, so this route is only described here, and not checked.
  routes.openAPIRegistry.registerPath({
    method: "post",
    path: "/api/events",
    summary: "Store one event or an array of them, all or none",
    description: "An event with no `type` is a message.",
    request: jsonBody(z.union([event, z.array(event).max(LIMITS.requestEvents)])),
    responses: {
      202: json("They are on disk.", z.object({ accepted: z.int(), duplicates: z.int() })),
      413: problem("Over 8 MiB, 5,000 events, or 256 KiB in one text."),
      ...REFUSALS,
    },
  });
  routes.post("/api/events", async (context) => {
    const batch = batchIn(await context.req.text());
    if (batch.length > LIMITS.requestEvents)
      throw tooLarge("A request may hold 5,000 events at most. Send them in parts.");
    const events = parseEvents(batch);
    const long = events.findIndex((one) => "text" in one && Buffer.byteLength(one.text ?? "") > LIMITS.textBytes);
    if (long >= 0) throw tooLarge(`event ${long + 1}: its text is over the limit of 256 KiB. Shorten it.`);
    return context.json(await context.var.mind.receive(events), 202);
  });

  routes.openapi(
    {
      method: "get",
      path: "/api/messages",
      summary: "Stored messages, newest first, with secrets replaced",
      request: {
        query: z.object({
          limit: limit(50),
          before: z.string().optional().describe("A time, or the last page's `next`."),
          q: z.string().max(300).optional().describe("Words that must all be there, or their beginnings."),
          id: z.string().optional().describe("Only those with this id, in place of a search."),
        }),
      },
      responses: {
        200: json(
          "One page. `total` counts them all.",
          z.object({ total: z.int(), items: z.array(z.looseObject({ id: z.string() })), next: z.string().nullable() }),
        ),
        ...REFUSALS,
      },
    },
    async (context) => {
      const { before, ...search } = context.req.valid("query");
      const { total, items, next } = await context.var.mind.messages({
        ...search,
        before: before ? placeOf(before) : undefined,
      });
      return context.json({ total, items, next: next ? `${next.at}_${next.seq}` : null }, 200);
    },
  );
}

/** A time alone cannot page through messages that share one. */
function placeOf(before: string): { at: number; seq: number } {
  const cursor = /^(-?\d{1,15})_(\d{1,15})$/.exec(before);
  if (cursor) return { at: Number(cursor[1]), seq: Number(cursor[2]) };
  // A "+" that was not escaped arrives as a space.
  const at = instant.safeParse(before.replace(" ", "+"));
  if (at.success) return { at: at.data, seq: 0 };
  throw new UsageError("before: give a time like 2026-03-02T09:30:00Z, or the last page's next.");
}
