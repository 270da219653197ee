import { z } from "@hono/zod-openapi";
import { UsageError } from "../../events/errors.ts";
import { utc } from "../../events/time.ts";
import { pageName, plan, plans, saveData, screen, surface, widget } from "../../mind/memory/surfaces.ts";
import { cleaned } from "../../mind/quoting.ts";
import { checkRoom, isImage, MOST_FILE_CHARACTERS } from "../../mind/tools/pages.ts";
import { pagesOf, removePage, savePage, storedPage } from "../../store/mind/pages.ts";
import { markSurfaceSeen } from "../../store/mind/rhythms.ts";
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

export type Plan = z.output<typeof plan> & { name: string };

export function pageRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/surfaces",
      summary: "What Insula chose for the widget and the screen. Looking keeps the surfaces pulse going for a day",
      responses: { 200: json("Each is null until a turn has set it.", surfaces), ...REFUSALS },
    },
    async (context) => {
      const shown = await context.var.mind.change(async ({ store, now }) => {
        await markSurfaceSeen(store, now);
        return { widget: await surface(store, "widget"), screen: await surface(store, "screen") };
      });
      return context.json(shown, 200);
    },
  );

  routes.openapi(
    { method: "get", path: "/api/plans", summary: "The plans", responses: listOf(plan.extend(named)) },
    async (context) => context.json({ items: await context.var.mind.look(({ store }) => plans(store)) }, 200),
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
      const { name } = context.req.valid("param");
      await context.var.mind.change(async (moment) => {
        await checkRoom(moment.store, "plan", name);
        await saveData(moment, "plan", name, context.req.valid("json"));
      });
      return context.json({ saved: true as const }, 200);
    },
  );

  routes.openapi(
    { method: "get", path: "/api/files", summary: "Insula's own files", responses: listOf(z.object(named)) },
    async (context) => {
      const pages = await context.var.mind.look(({ store }) => pagesOf(store, "file").execute());
      return context.json({ items: pages.map(({ name, at }) => ({ name, at: utc(at) })) }, 200);
    },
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
      const page = await context.var.mind.look(({ store }) =>
        storedPage(store, "file", context.req.valid("param").name),
      );
      const { name, at, text } = found(page, "/api/files");
      return context.json({ name, at: utc(at), text }, 200);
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
      const { name } = context.req.valid("param");
      const { text } = context.req.valid("json");
      if (!isImage(text) && text.length > MOST_FILE_CHARACTERS)
        throw new UsageError(
          `A file holds ${MOST_FILE_CHARACTERS} characters at most, unless it is a PNG, JPEG, GIF or WebP as a data address.`,
        );
      await context.var.mind.change(async ({ store, now }) => {
        await checkRoom(store, "file", name);
        await savePage(store, {
          kind: "file",
          name,
          text: isImage(text) ? text : cleaned(text),
          at: now,
          private: true,
        });
      });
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
        const removed = await context.var.mind.change(({ store }) =>
          removePage(store, kind, context.req.valid("param").name),
        );
        return context.json({ removed: found(removed, `/api/${kind}s`) }, 200);
      },
    );
  }
}
