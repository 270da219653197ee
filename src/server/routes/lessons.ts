import { z } from "@hono/zod-openapi";
import { listOf, type Routes, removalRoute, time } from "../routes.ts";

const lesson = z.object({ id: z.string(), at: time, verdict: z.enum(["wrong_call", "missed"]), text: z.string() });

export function lessonRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/lessons",
      summary: "What the owner's verdicts have taught, newest first",
      responses: listOf(lesson),
    },
    async (context) => context.json({ items: await context.var.mind.lessons() }, 200),
  );

  removalRoute(routes, { list: "/api/lessons", summary: "Unlearn one" }, (mind, id) => mind.removeLesson(id));
}
