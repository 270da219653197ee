import { z } from "@hono/zod-openapi";
import { utc } from "../../events/time.ts";
import { forget } from "../../mind/memory/forgetting.ts";
import { correct, MOST_MEMORY_CHARACTERS, MOST_STATE_CHARACTERS, remember } from "../../mind/memory/remembering.ts";
import { cleaned } from "../../mind/quoting.ts";
import { changeMemory, memoriesOf, storedMemory } from "../../store/mind/memories.ts";
import { savePage, storedPage } from "../../store/mind/pages.ts";
import { findMemories } from "../../store/mind/search.ts";
import {
  byId,
  found,
  json,
  jsonBody,
  limit,
  listOf,
  REFUSALS,
  REFUSALS_BY_ID,
  type Routes,
  removalRoute,
  time,
} from "../routes.ts";

const kind = z.enum(["said", "learned", "intention"]);
const text = z.string().trim().min(1).max(MOST_MEMORY_CHARACTERS);

const memory = z.object({
  id: z.string(),
  at: time,
  kind,
  text: z.string(),
  source: z.string().describe("Where it came from."),
  turn: z.string().nullable(),
  closed: z.boolean().describe("A closed one is found by a search, and is in no prompt."),
});

export type Memory = z.output<typeof memory>;

const state = z.object({ text: z.string(), at: time.nullable() });

type Stored = NonNullable<Awaited<ReturnType<typeof storedMemory>>>;
const shown = ({ at, closedAt, ...rest }: Stored) => ({ ...rest, at: utc(at), closed: closedAt !== null });

export function memoryRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/memories",
      summary: "What the owner said, what Insula learned, and its intentions, newest first",
      request: { query: z.object({ kind: kind.optional(), q: z.string().max(300).optional(), limit: limit(200) }) },
      responses: listOf(memory),
    },
    async (context) => {
      const { kind, q, limit } = context.req.valid("query");
      const rows = await context.var.mind.look(({ store }) => {
        const all = q ? findMemories(store, q) : memoriesOf(store);
        return (kind ? all.where("kind", "=", kind) : all).limit(limit).execute();
      });
      return context.json({ items: rows.map(shown) }, 200);
    },
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/memories",
      summary: "Tell Insula something to keep",
      request: jsonBody(z.object({ text, kind: z.enum(["said", "intention"]).default("said") })),
      responses: {
        201: json("The same text twice is one memory. Words that were corrected give the correction.", memory),
        ...REFUSALS,
      },
    },
    async (context) => {
      const { kind, text } = context.req.valid("json");
      const kept = await context.var.mind.change(async (moment) =>
        storedMemory(moment.store, await remember(moment, kind, text, "you")),
      );
      return context.json(shown(found(kept, "/api/memories")), 201);
    },
  );

  routes.openapi(
    {
      method: "patch",
      path: "/api/memories/{id}",
      summary: "Correct a memory, or close or reopen it",
      request: { ...byId, ...jsonBody(z.object({ text: text.optional(), closed: z.boolean().optional() })) },
      responses: { 200: json("As it now stands.", memory), ...REFUSALS_BY_ID },
    },
    async (context) => {
      const { id } = context.req.valid("param");
      const { text, closed } = context.req.valid("json");
      const changed = await context.var.mind.change(async ({ store, now }) => {
        if (text !== undefined) await correct(store, id, text);
        if (closed !== undefined)
          await changeMemory(store, id, closed ? { closed_at: now } : { closed_at: null, replaced_by: null });
        return storedMemory(store, id);
      });
      return context.json(shown(found(changed, "/api/memories")), 200);
    },
  );

  removalRoute(routes, { list: "/api/memories", summary: "Forget a memory for good" }, forget);

  routes.openapi(
    {
      method: "get",
      path: "/api/mind/state",
      summary: "The state page: Insula's short picture of how things stand",
      responses: { 200: json("Empty until it is first written.", state), ...REFUSALS },
    },
    async (context) => {
      const page = await context.var.mind.look(({ store }) => storedPage(store, "state", "state"));
      return context.json({ text: page?.text ?? "", at: page ? utc(page.at) : null }, 200);
    },
  );

  routes.openapi(
    {
      method: "put",
      path: "/api/mind/state",
      summary: "Rewrite the state page",
      request: jsonBody(z.object({ text: z.string().max(MOST_STATE_CHARACTERS) })),
      responses: { 200: json("As it now stands.", state), ...REFUSALS },
    },
    async (context) => {
      const { mind } = context.var;
      const page = { text: cleaned(context.req.valid("json").text), at: mind.now() };
      await mind.change(({ store }) => savePage(store, { kind: "state", name: "state", ...page, private: true }));
      return context.json({ text: page.text, at: utc(page.at) }, 200);
    },
  );
}
