import { z } from "@hono/zod-openapi";
import { PROACTIVITIES } from "../../mind/mind.ts";
import type { MindPort } from "../../port/port.ts";
import { SETTINGS } from "../../settings/all.ts";
import { checkedSetting } from "../../settings/load.ts";
import { wrongFields } from "../refusals.ts";
import { json, jsonBody, REFUSALS, type Routes, time } from "../routes.ts";
import type { AppContext } from "./context.ts";

const preferences = z.object({
  proactivity: z.enum(PROACTIVITIES),
  quietHours: z.string().describe("Like 22:00-07:00, or off."),
  dailyWakes: z.int(),
  dailyCapUsd: z.number(),
});

export type Preferences = z.output<typeof preferences>;

function check(field: keyof Preferences, value: unknown): void {
  try {
    checkedSetting(field, { value, where: field });
  } catch {
    throw wrongFields([{ field, problem: `must be ${SETTINGS[field].expects}` }]);
  }
}

const overview = z.object({
  now: time,
  timeZone: z.string(),
  isExample: z.boolean(),
  hasAgent: z.boolean(),
  hasModel: z.boolean(),
  hasSources: z.boolean(),
  hasMessages: z.boolean(),
  problem: z.string().nullable().describe("As /healthz."),
  settings: preferences,
});

export type Overview = z.output<typeof overview>;

export function overviewRoutes(
  routes: Routes,
  { health, isExample = false, changeSettings, backendOf }: AppContext,
): void {
  /** Sources that were added in the app wait for the first choice of proactivity, and for no later one. */
  async function endOfWaiting(mind: MindPort) {
    const backend = await backendOf(await mind.owner());
    return backend.maySet("listen") && { listen: undefined };
  }

  routes.openapi(
    {
      method: "get",
      path: "/api/overview",
      summary: "The owner's time, what is connected, and the settings that the app can change",
      responses: { 200: json("As they stand.", overview), ...REFUSALS },
    },
    async (context) => {
      const running = health();
      const { now, timeZone, connected, settings } = await context.var.mind.overview();
      const problem = running.ok ? null : running.problem;
      return context.json({ now, timeZone, isExample, ...connected, problem, settings }, 200);
    },
  );

  routes.openapi(
    {
      method: "patch",
      path: "/api/settings",
      summary: "Change some of those settings",
      request: jsonBody(z.strictObject(preferences.partial().shape)),
      responses: { 200: json("They are saved and in force.", preferences), ...REFUSALS },
    },
    async (context) => {
      const { mind } = context.var;
      const changes = context.req.valid("json");
      for (const [field, value] of Object.entries(changes)) check(field as keyof Preferences, value);
      await changeSettings(mind, { ...changes, ...(changes.proactivity && (await endOfWaiting(mind))) });
      return context.json(await mind.preferences(), 200);
    },
  );
}
