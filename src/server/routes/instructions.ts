import { z } from "@hono/zod-openapi";
import { UsageError } from "../../events/errors.ts";
import { rule } from "../../gate/instructions/rule.ts";
import type { MindPort } from "../../port/port.ts";
import { json, jsonBody, problem, REFUSALS, type Routes, removalRoute, time } from "../routes.ts";

export const instruction = z.object({
  id: z.string(),
  at: time,
  text: z.string(),
  understood: z
    .string()
    .describe("What Insula takes it to mean. As it is given, also what it would have changed, and any question."),
  rules: z.array(rule).describe("Empty for one that came as an event and was refused."),
  asks: z.array(z.string()).describe("The groups in it that the owner has yet to explain."),
});

const given = z.object({
  text: z.string().max(2000).optional(),
  rules: z.array(rule).min(1).max(20).optional().describe("In place of `text`."),
  replaces: z.string().optional().describe("The id of an instruction that it takes the place of."),
});

function give(mind: MindPort, { text, rules, replaces }: z.output<typeof given>) {
  if (rules && text === undefined) return mind.giveRules(rules, replaces);
  if (text === undefined || rules) throw new UsageError("Give either text or rules.");
  return mind.instruct(text, replaces);
}

export function instructionRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/instructions",
      summary: "The owner's standing instructions, oldest first",
      responses: { 200: json("All of them.", z.object({ items: z.array(instruction) })), ...REFUSALS },
    },
    async (context) => context.json({ items: await context.var.mind.instructions() }, 200),
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/instructions",
      summary: "Give an instruction or set a reminder, in plain words or as rules",
      description: "One that is not understood is a 400, and is not stored. Its `draft` is a rule with as much as was.",
      request: jsonBody(given),
      responses: {
        201: json("It binds from now on.", instruction),
        ...REFUSALS,
        409: problem("It clashes with another."),
      },
    },
    async (context) => context.json(await give(context.var.mind, context.req.valid("json")), 201),
  );

  removalRoute(routes, { list: "/api/instructions", summary: "Remove a standing instruction" }, (mind, id) =>
    mind.removeInstruction(id),
  );
}
