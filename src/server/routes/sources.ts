import { z } from "@hono/zod-openapi";
import { event } from "../../events/event.ts";
import { LIMITS, withinTextLimit } from "../../events/limits.ts";
import { utc } from "../../events/time.ts";
import { listenerHealth } from "../../mind/health/listeners.ts";
import { takeImport } from "../../mind/listening/backlog.ts";
import { secondsToFetch, secondsToRead } from "../../mind/listening/pace.ts";
import { unreadCount } from "../../store/heard/inbox.ts";
import { syncsOf } from "../../store/heard/syncs.ts";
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
    async (context) => {
      const answer = await context.var.mind.look(async ({ mind, store, now }) => {
        const [syncs, backlog] = [await syncsOf(store, {}), await unreadCount(store)];
        const items = (await listenerHealth({ store, listeners: mind.listeners })).map((one) => {
          const sync = syncs.find(({ name, remaining }) => name === one.name && remaining > 0);
          return {
            ...one,
            heardAt: one.heardAt === null ? null : utc(one.heardAt),
            sync: sync
              ? { taken: sync.taken, remaining: sync.remaining, secondsLeft: secondsToFetch(sync, now) }
              : null,
          };
        });
        return { items, backlog, backlogSecondsLeft: secondsToRead(syncs, backlog, now) };
      });
      return context.json(answer, 200);
    },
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
      return context.json(await context.var.mind.change((moment) => takeImport(moment, part)), 202);
    },
  );
}
