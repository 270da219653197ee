import { z } from "@hono/zod-openapi";
import { exportOlderState, importOlderState } from "../../drives/owner/older-state.ts";
import { worldOf } from "../../mind/sense.ts";
import { boost, setQuiet } from "../../mind/waking/steer.ts";
import { historyOf, statusOf } from "../../mind/waking/views.ts";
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
    async (context) => context.json(await context.var.mind.look(statusOf), 200),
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
      return context.json(await context.var.mind.look((moment) => historyOf(moment, signal, limit)), 200);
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
    async (context) => context.json(await setQuiet(context.var.mind, context.req.valid("json").hours), 200),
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
      return context.json(await boost(context.var.mind, signal, amount), 200);
    },
  );

  routes.openapi(
    {
      method: "get",
      path: "/api/drives/state",
      summary: "The drives as an interoception.json",
      responses: { 200: json("The file's content.", olderState), ...REFUSALS },
    },
    async (context) => {
      const file = await context.var.mind.look((moment) =>
        exportOlderState(moment.drives, moment.now, worldOf(moment)),
      );
      return context.json(file, 200);
    },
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
    async (context) => {
      const skipped = await context.var.mind.change((moment) => {
        const taken = importOlderState(moment.drives, context.req.valid("json"), moment.now, worldOf(moment));
        moment.drives = taken.state;
        return taken.skipped;
      });
      return context.json({ skipped }, 200);
    },
  );
}
