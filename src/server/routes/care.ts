import { z } from "@hono/zod-openapi";
import { instant } from "../../events/event.ts";
import { minuteOf } from "../../events/time.ts";
import { DOSE_STATES } from "../../mind/care/doses.ts";
import { parseDoseTimes, slotFor } from "../../mind/care/typed-times.ts";
import { byId, found, json, jsonBody, problem, REFUSALS, REFUSALS_BY_ID, type Routes, time } from "../routes.ts";

const slot = z.string().refine((text) => minuteOf(text) !== undefined, 'must be a local time like "08:30"');

const plan = z.object({
  title: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .regex(/^\P{Cc}*$/u, "must be one line of text"),
  slots: z
    .array(z.string().max(1000))
    .transform((typed) => parseDoseTimes(typed).map((time) => slotFor(time) ?? ""))
    .refine((slots) => !slots.includes(""), "must be written like 08:00 or 8pm")
    .pipe(z.array(z.string()).min(1).max(48))
    .describe('Local times, like "08:00" or "8pm".'),
  until: instant.nullable().optional(),
});

const item = z.object({ id: z.string(), title: z.string(), slots: z.array(z.string()), until: time.nullable() });

export const dose = z.object({
  care: z.string(),
  title: z.string(),
  at: time.describe("Its slot."),
  state: z.enum(DOSE_STATES),
  loggedAt: time.nullable(),
  watched: z.boolean().describe("False for one whose time had passed when its item was added. It never alerts."),
});

export const logging = z.object({
  at: instant.optional().describe("The dose's own `at`."),
  slot: slot.optional(),
  skipped: z.boolean().optional(),
});

export const undoing = logging.omit({ skipped: true }).extend({
  was: z.enum(["logged", "skipped"]).optional().describe("The state that you saw. In another, it is left as it is."),
});

const LISTED_AT = "/api/care";

export function careRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/care",
      summary: "The daily doses that are watched",
      responses: { 200: json("Those not stopped or ended.", z.object({ items: z.array(item) })), ...REFUSALS },
    },
    async (context) => context.json({ items: await context.var.mind.care() }, 200),
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/care",
      summary: "Watch a daily dose",
      request: jsonBody(plan),
      responses: { 201: json("It is watched from now on.", item), ...REFUSALS },
    },
    async (context) => context.json(await context.var.mind.addCare(context.req.valid("json")), 201),
  );

  routes.openapi(
    {
      method: "patch",
      path: "/api/care/{id}",
      summary: "Change its title, times or end",
      request: { ...byId, ...jsonBody(plan.partial()) },
      responses: { 200: json("As it now stands.", item), ...REFUSALS_BY_ID },
    },
    async ({ req, var: { mind }, json }) =>
      json(found(await mind.changeCare(req.valid("param").id, req.valid("json")), LISTED_AT), 200),
  );

  routes.openapi(
    {
      method: "delete",
      path: "/api/care/{id}",
      summary: "Stop watching it",
      request: byId,
      responses: { 200: json("As it stood.", item), ...REFUSALS_BY_ID },
    },
    async ({ req, var: { mind }, json }) => json(found(await mind.stopCare(req.valid("param").id), LISTED_AT), 200),
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/care/{id}/doses",
      summary: "Log or skip a dose: the nearest, unless `at` or `slot` names one",
      request: {
        ...byId,
        ...jsonBody(
          logging.extend({ correcting: z.boolean().optional().describe("Skips one that was logged by mistake.") }),
        ),
      },
      responses: {
        200: json("`again` is true when it was so already.", dose.extend({ again: z.boolean() })),
        409: problem("It was given, and so is not skipped; or its time has been changed."),
        ...REFUSALS_BY_ID,
      },
    },
    async ({ req, var: { mind }, json }) =>
      json(found(await mind.recordDose(req.valid("param").id, req.valid("json")), LISTED_AT), 200),
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/care/{id}/doses/undo",
      summary: "Take back a dose's log: the last that was made, unless `at` or `slot` names one",
      request: { ...byId, ...jsonBody(undoing) },
      responses: {
        200: json("As it now stands.", dose),
        409: problem("It is not logged, or not as `was` says."),
        ...REFUSALS_BY_ID,
      },
    },
    async ({ req, var: { mind }, json }) =>
      json(found(await mind.undoDose(req.valid("param").id, req.valid("json")), LISTED_AT), 200),
  );
}
