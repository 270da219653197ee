import { z } from "@hono/zod-openapi";
import { instruct, instructions, withdrawInstruction } from "../../mind/today/instructions.ts";
import { json, jsonBody, REFUSALS, type Routes, removalRoute, time } from "../routes.ts";

export const instruction = z.object({
  id: z.string(),
  at: time,
  text: z.string(),
  understood: z.string().describe("What Insula takes it to mean."),
});

export function instructionRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/instructions",
      summary: "The owner's standing instructions, oldest first",
      responses: { 200: json("All of them.", z.object({ items: z.array(instruction) })), ...REFUSALS },
    },
    async (context) => context.json({ items: await context.var.mind.look(instructions) }, 200),
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/instructions",
      summary: "Give a standing instruction in plain words",
      description: "One that is not understood is a 400, and is not stored.",
      request: jsonBody(z.object({ text: z.string().max(2000) })),
      responses: { 201: json("It binds from now on.", instruction), ...REFUSALS },
    },
    async (context) =>
      context.json(await context.var.mind.change((moment) => instruct(moment, context.req.valid("json").text)), 201),
  );

  removalRoute(routes, { list: "/api/instructions", summary: "Remove a standing instruction" }, withdrawInstruction);
}
