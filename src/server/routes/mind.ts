import { z } from "@hono/zod-openapi";
import { statusReads } from "../mcp/status-reads.ts";
import { invalid, Refusal } from "../refusals.ts";
import { json, jsonBody, limit, problem, REFUSALS, type Routes, time } from "../routes.ts";
import { drive } from "./drives.ts";

const verdict = z.enum(["right_call", "wrong_call"]);
const judged = z.object({ id: z.string(), verdict });

const asked = z.object({ about: z.string().max(2000).optional().describe("Text for its prompt.") });

function aboutIn(body: string): string | undefined {
  let given: unknown;
  try {
    given = JSON.parse(body.trim() || "{}");
  } catch {
    throw new Refusal("invalid", 'The body is not JSON. Send one like {"about": "the deploy finished"}, or none.');
  }
  const parsed = asked.safeParse(given ?? {});
  if (!parsed.success) throw invalid(parsed.error);
  return parsed.data.about;
}

const now = z.object({
  running: z.object({ id: z.string(), at: time, state: z.string(), why: z.string() }).nullable(),
  lastWake: time.nullable(),
  nextWake: time.nullable().describe("If nothing else happens."),
  quietUntil: time.nullable(),
  spentTodayUsd: z.number(),
  trouble: z.string().nullable().describe("Why it is unwell."),
  signals: z.record(z.string(), drive),
  statusReads: z.number().describe("Calls of `interoception_get_status` over MCP since this server started."),
});

export type Now = z.output<typeof now>;

const thought = z.object({
  id: z.string(),
  at: time,
  wake: z.string(),
  whyILooked: z.string(),
  whatINoticed: z.string(),
  whatIDid: z.array(z.string()),
  why: z.string(),
  reached: z.boolean(),
  verdict: verdict.nullable(),
});

export type Thought = z.output<typeof thought>;

export function mindRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/mind/now",
      summary: "What the mind is doing",
      responses: { 200: json("`running` is the wake that is queued or under way.", now), ...REFUSALS },
    },
    async ({ var: { mind }, json }) => json({ ...(await mind.activity()), statusReads: statusReads(mind) }, 200),
  );

  routes.openapi(
    {
      method: "get",
      path: "/api/mind/thoughts",
      summary: "The journal, newest first",
      request: {
        query: z.object({
          limit: limit(100),
          id: z.string().optional().describe("This entry alone."),
          after: z.string().optional().describe("The id of the last entry on the page before."),
        }),
      },
      responses: { 200: json("The last entries.", z.object({ items: z.array(thought) })), ...REFUSALS },
    },
    async (context) => context.json({ items: await context.var.mind.journal(context.req.valid("query")) }, 200),
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/mind/wake",
      summary: "Wake now, in quiet mode too",
      // Given as plain JSON Schema, since the validator would refuse a request with no body.
      request: { body: { content: { "application/json": { schema: z.toJSONSchema(asked) as object } } } },
      responses: {
        202: json(
          "The wake runs in the background. If one is running already, `about` goes with the next.",
          z.object({ id: z.string(), status: z.enum(["queued", "already-running", "nobody-to-wake"]) }),
        ),
        409: problem("Twenty wakes by hand are waiting already."),
        429: problem("The day's wakes are spent."),
        ...REFUSALS,
      },
    },
    async (context) => {
      const about = aboutIn(await context.req.text());
      const answer = await context.var.mind.wake(about);
      if (answer.status !== "spent") return context.json(answer, 202);
      throw new Refusal(
        "wakes_spent",
        "The day's wakes are spent. Wait for midnight, or raise the dailyWakes setting.",
      );
    },
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/mind/verdict",
      summary: "Say whether a journal entry was the right call",
      request: jsonBody(judged),
      responses: { 200: json("It replaces any earlier one.", judged), 404: problem("No such entry."), ...REFUSALS },
    },
    async (context) => {
      const { id, verdict } = context.req.valid("json");
      if (await context.var.mind.giveVerdict(id, verdict)) return context.json({ id, verdict }, 200);
      throw new Refusal("not_found", "There is no such entry. /api/mind/thoughts lists them.");
    },
  );
}
