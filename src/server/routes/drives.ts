import { z } from "@hono/zod-openapi";
import { json, jsonBody, limit, REFUSALS, type Routes, time } from "../routes.ts";

export const drive = z.looseObject({ pressure: z.number(), pending: z.number(), emissions: z.int() });

const quiet = z.object({ quiet_mode: z.boolean(), quiet_until: time.nullable() });

const status = z.looseObject({
  ...quiet.shape,
  total_emissions: z.int(),
  last_wake: time.nullable(),
  drive_pressures: z.record(z.string(), drive),
});

const history = z.looseObject({
  signal: z.string(),
  current_pressure: z.number(),
  emission_count: z.int(),
  last_emitted: time.nullable(),
  emissions: z.array(
    z.looseObject({ at: time, forced: z.boolean(), woke: z.boolean(), outcome: z.string().nullable() }),
  ),
});

const boosted = z.object({
  signal: z.string(),
  pressure: z.number(),
  fired: z.boolean(),
  next_firing: time.nullable(),
});
const olderState = z.looseObject({ pressures: z.record(z.string(), z.unknown()) });

export function driveRoutes(routes: Routes): void {
  routes.openapi(
    {
      method: "get",
      path: "/api/drives",
      summary: "The drives' status",
      responses: { 200: json("As `interoception_get_status`.", status), ...REFUSALS },
    },
    async (context) => context.json(await context.var.mind.driveStatus(), 200),
  );

  routes.openapi(
    {
      method: "get",
      path: "/api/drives/history",
      summary: "One signal's last firings, newest first",
      request: { query: z.object({ signal: z.string(), limit: limit(10) }) },
      responses: { 200: json("As `interoception_get_signal_history`.", history), ...REFUSALS },
    },
    async (context) => {
      const { signal, limit } = context.req.valid("query");
      return context.json(await context.var.mind.driveHistory(signal, limit), 200);
    },
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/drives/quiet",
      summary: "Hold every signal for so many hours; 0 ends it",
      request: jsonBody(z.object({ hours: z.number().min(0) })),
      responses: { 200: json("Quiet mode as it now stands.", quiet), ...REFUSALS },
    },
    async (context) => context.json(await context.var.mind.setQuiet(context.req.valid("json").hours), 200),
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/drives/boost",
      summary: "Add pressure to a drive",
      request: jsonBody(z.object({ signal: z.string(), amount: z.number().positive().optional() })),
      responses: { 200: json("The drive as it now stands.", boosted), ...REFUSALS },
    },
    async (context) => {
      const { signal, amount } = context.req.valid("json");
      return context.json(await context.var.mind.boost(signal, amount), 200);
    },
  );

  routes.openapi(
    {
      method: "get",
      path: "/api/drives/state",
      summary: "The drives as an interoception.json",
      responses: { 200: json("The file's content.", olderState), ...REFUSALS },
    },
    async (context) => context.json(await context.var.mind.exportDrives(), 200),
  );

  routes.openapi(
    {
      method: "put",
      path: "/api/drives/state",
      summary: "Take pressures, counts and quiet mode from an interoception.json",
      request: jsonBody(olderState),
      responses: {
        200: json("`skipped` names the signals that have no drive here.", z.object({ skipped: z.array(z.string()) })),
        ...REFUSALS,
      },
    },
    async (context) => context.json({ skipped: await context.var.mind.importDrives(context.req.valid("json")) }, 200),
  );
}
