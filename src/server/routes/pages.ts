import { z } from "@hono/zod-openapi";
import { pageName, plan, screen, widget } from "../../mind/memory/surfaces.ts";
import { found, json, jsonBody, listOf, REFUSALS, REFUSALS_BY_ID, REMOVED, type Routes, time } from "../routes.ts";

// Providers take an image of 5 MB at most.
const MOST_IMAGE_CHARACTERS = 5_000_000;

const byName = { params: z.object({ name: pageName }) };
const named = { name: z.string(), at: time };
const surfaces = z.object({
  widget: widget.extend({ at: time }).nullable(),
  screen: screen.extend({ at: time }).nullable(),
});
const SAVED = { 200: json("It replaces any of that name.", z.object({ saved: z.literal(true) })), ...REFUSALS };

export type PlanPage = z.output<typeof plan> & { name: string };

export function pageRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/surfaces",
      summary: "What Insula chose for the widget and the screen. Looking keeps the surfaces pulse going for a day",
      responses: { 200: json("Each is null until a turn has set it.", surfaces), ...REFUSALS },
    },
    async (context) => context.json(await context.var.mind.chosenSurfaces(), 200),
  );

  routes.openapi(
    { method: "get", path: "/api/plans", summary: "The plans", responses: listOf(plan.extend(named)) },
    async (context) => context.json({ items: await context.var.mind.plans() }, 200),
  );

  routes.openapi(
    {
      method: "put",
      path: "/api/plans/{name}",
      summary: "Write a plan, or tick its steps",
      request: { ...byName, ...jsonBody(plan) },
      responses: SAVED,
    },
    async (context) => {
      await context.var.mind.savePlan(context.req.valid("param").name, context.req.valid("json"));
      return context.json({ saved: true as const }, 200);
    },
  );

  routes.openapi(
    { method: "get", path: "/api/files", summary: "Insula's own files", responses: listOf(z.object(named)) },
    async (context) => context.json({ items: await context.var.mind.files() }, 200),
  );

  routes.openapi(
    {
      method: "get",
      path: "/api/files/{name}",
      summary: "One of them",
      request: byName,
      responses: {
        200: json("An image's text is a data address.", z.object({ ...named, text: z.string() })),
        ...REFUSALS_BY_ID,
      },
    },
    async (context) => {
      const file = await context.var.mind.file(context.req.valid("param").name);
      return context.json(found(file, "/api/files"), 200);
    },
  );

  routes.openapi(
    {
      method: "put",
      path: "/api/files/{name}",
      summary: "Give Insula a text, or an image as a data address. Free time cannot read it",
      request: { ...byName, ...jsonBody(z.object({ text: z.string().max(MOST_IMAGE_CHARACTERS) })) },
      responses: SAVED,
    },
    async (context) => {
      await context.var.mind.saveFile(context.req.valid("param").name, context.req.valid("json").text);
      return context.json({ saved: true as const }, 200);
    },
  );

  for (const kind of ["plan", "file", "surface"] as const) {
    routes.openapi(
      {
        method: "delete",
        path: `/api/${kind}s/{name}`,
        summary: `Remove a ${kind}`,
        request: byName,
        responses: REMOVED,
      },
      async (context) => {
        const removed = await context.var.mind.removePage(kind, context.req.valid("param").name);
        return context.json({ removed: found(removed, `/api/${kind}s`) }, 200);
      },
    );
  }
}
