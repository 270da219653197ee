import { z } from "@hono/zod-openapi";
import { UsageError } from "../../events/errors.ts";
import { timeZoneNamed } from "../../events/time.ts";
import { loggable } from "../../run/daemon/log.ts";
import { sourcesWait } from "../../run/daemon/source-edges.ts";
import type { SetUpBackend } from "../../set-up/backend.ts";
import { connectionsOf } from "../../set-up/connections.ts";
import { SETTINGS, type SettingName } from "../../settings/all.ts";
import { byId, found, json, jsonBody, REFUSALS, REFUSALS_BY_ID, REMOVED, type Routes } from "../routes.ts";
import type { AppContext } from "../web/context.ts";
import { Runs } from "./runs.ts";
import { type AppStep, appStep, offered, run } from "./view.ts";

/** A step is offered only where its setting is the owner's to set. */
const SETS: Record<AppStep, SettingName> = {
  owner: "owner",
  mail: "imapUrl",
  calendar: "calendarUrl",
  messages: "imessage",
  channel: "ownerChannel",
  model: "model",
  noticing: "proactivity",
  beeper: "beeperToken",
  folders: "imapUrl",
  "watch-folder": "watchFolder",
  contacts: "contacts",
};

const answer = z.string().max(20_000);

const start = z.strictObject({
  step: z.union([appStep, z.literal("test")]),
  connection: z.string().optional().describe("The one to mend or test."),
  answers: z.record(z.string(), answer).default({}).describe("By flag, as for insula init. The rest are asked."),
  timeZone: z.string().optional().describe("This device's, which is offered as the owner's."),
});

function knownZone(zone = ""): string | undefined {
  try {
    return timeZoneNamed(zone, "timeZone");
  } catch {
    return undefined;
  }
}

async function connectionIn(backend: SetUpBackend, id: string | undefined) {
  const connection = (await connectionsOf(backend)).find((one) => one.id === id);
  return found(connection, "/api/set-up");
}

const STANDS = { 200: json("How the step stands.", run), ...REFUSALS_BY_ID };

export function setUpRoutes(routes: Routes, appContext: AppContext): void {
  const { world, log, isExample, isShared, backendOf } = appContext;
  const runs = new Runs(world, (error) => log.error({ error: loggable(error) }, "a step of set-up failed"));
  appContext.stopping.addEventListener("abort", () => runs.endAll());

  function mustBeFree(backend: SetUpBackend, name: SettingName): void {
    if (isExample) throw new UsageError('This is an invented week. To set up your own, run "insula start".');
    if (backend.maySet(name)) return;
    throw new UsageError(
      isShared
        ? "Only whoever runs this server can set that."
        : `${SETTINGS[name].env[0]} is set where Insula was started. Change it there.`,
    );
  }

  routes.openapi(
    {
      method: "get",
      path: "/api/set-up",
      summary: "The steps of set-up, and each source, channel and model that is set",
      responses: { 200: json("No secret is in it.", offered), ...REFUSALS },
    },
    async (context) => {
      const backend = await backendOf(await context.var.mind.owner());
      const isHere = (step: AppStep) => step !== "messages" || process.platform === "darwin";
      const steps = appStep.options.filter((step) => !isExample && isHere(step) && backend.maySet(SETS[step]));
      const connections = (await connectionsOf(backend)).map(({ id, kind, name, about, setting, step }) => ({
        id,
        kind,
        name,
        about,
        step: backend.maySet(setting) ? step : null,
      }));
      return context.json({ steps, connections, sourcesWait: sourcesWait(backend.config()) }, 200);
    },
  );

  routes.openapi(
    {
      method: "delete",
      path: "/api/set-up/connections/{id}",
      summary: "Remove one, with its password. What it heard stays",
      request: byId,
      responses: REMOVED,
    },
    async (context) => {
      const backend = await backendOf(await context.var.mind.owner());
      const connection = await connectionIn(backend, context.req.valid("param").id);
      mustBeFree(backend, connection.setting);
      await backend.save(await connection.removal());
      return context.json({ removed: true as const }, 200);
    },
  );

  routes.openapi(
    {
      method: "post",
      path: "/api/set-up/runs",
      summary: "Begin a step, or a test of a connection, in place of any that is under way",
      request: jsonBody(start),
      responses: STANDS,
    },
    async (context) => {
      const { step, connection: id, answers, timeZone } = context.req.valid("json");
      const owner = await context.var.mind.owner();
      const backend = await backendOf(owner);
      const [{ InApp }, { WORK }] = await Promise.all([import("./in-app.ts"), import("../../set-up/steps.ts")]);
      const connection = id !== undefined || step === "test" ? await connectionIn(backend, id) : undefined;
      if (step !== "test") mustBeFree(backend, SETS[step]);
      const known = connection?.step === step ? connection.answers : {};
      const begun = new InApp(backend, {
        answers,
        known,
        mending: id,
        zoneHere: knownZone(timeZone),
        canReplay: !isShared,
      });
      runs.start(owner, begun, step === "test" ? [found(connection, "/api/set-up").test] : WORK[step]);
      return context.json(await begun.view(), 200);
    },
  );

  const path = "/api/set-up/runs/{id}";

  routes.openapi(
    { method: "get", path, summary: "Look again at a step that is working", request: byId, responses: STANDS },
    async (context) =>
      context.json(await runs.find(await context.var.mind.owner(), context.req.valid("param").id).view(), 200),
  );

  routes.openapi(
    {
      method: "post",
      path,
      summary: "Answer its open question",
      request: { ...byId, ...jsonBody(z.object({ answer: answer.describe("For `some`, one choice a line.") })) },
      responses: STANDS,
    },
    async (context) => {
      const open = runs.find(await context.var.mind.owner(), context.req.valid("param").id);
      open.answer(context.req.valid("json").answer);
      return context.json(await open.view(), 200);
    },
  );

  routes.openapi(
    { method: "delete", path, summary: "Leave it, and save nothing more", request: byId, responses: REMOVED },
    async (context) => {
      const owner = await context.var.mind.owner();
      runs.find(owner, context.req.valid("param").id);
      runs.end(owner);
      return context.json({ removed: true as const }, 200);
    },
  );
}
