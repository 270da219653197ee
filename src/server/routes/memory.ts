import { z } from "@hono/zod-openapi";
import { MOST_MEMORY_CHARACTERS, MOST_STATE_CHARACTERS } from "../../mind/memory/remembering.ts";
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

export function memoryRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/memories",
      summary: "What the owner said, what Insula learned, and its intentions, newest first",
      request: { query: z.object({ kind: kind.optional(), q: z.string().max(300).optional(), limit: limit(200) }) },
      responses: listOf(memory),
    },
    async (context) => context.json({ items: await context.var.mind.memories(context.req.valid("query")) }, 200),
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
      const kept = await context.var.mind.remember(context.req.valid("json"));
      return context.json(found(kept, "/api/memories"), 201);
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
      const changed = await context.var.mind.editMemory(context.req.valid("param").id, context.req.valid("json"));
      return context.json(found(changed, "/api/memories"), 200);
    },
  );

  removalRoute(routes, { list: "/api/memories", summary: "Forget a memory for good" }, (mind, id) => mind.forget(id));

  routes.openapi(
    {
      method: "get",
      path: "/api/mind/state",
      summary: "The state page: Insula's short picture of how things stand",
      responses: { 200: json("Empty until it is first written.", state), ...REFUSALS },
    },
    async (context) => context.json(await context.var.mind.statePage(), 200),
  );

  routes.openapi(
    {
      method: "put",
      path: "/api/mind/state",
      summary: "Rewrite the state page",
      request: jsonBody(z.object({ text: z.string().max(MOST_STATE_CHARACTERS) })),
      responses: { 200: json("As it now stands.", state), ...REFUSALS },
    },
    async (context) => context.json(await context.var.mind.rewriteStatePage(context.req.valid("json").text), 200),
  );
}
