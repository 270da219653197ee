// `server` owns HTTP: the routes, MCP, the app's pages and who may call them. A route reaches an owner's mind only
// through the `MindPort` that its token picks. It opens no transaction, and never imports the store.
import { OpenAPIHono } from "@hono/zod-openapi";
import { bodyLimit } from "hono/body-limit";
import { LIMITS } from "../events/limits.ts";
import { causeInWords, DISK_IS_FULL, loggable } from "../run/daemon/log.ts";
import { VERSION } from "../settings/version.ts";
import { behindToken, ownSiteOnly } from "./guards.ts";
import { limitGuesses } from "./guesses.ts";
import { answerWith, invalid, Refusal, refusalFor } from "./refusals.ts";
import { careRoutes } from "./routes/care.ts";
import { conversationRoutes } from "./routes/conversation.ts";
import { driveRoutes } from "./routes/drives.ts";
import { eventRoutes } from "./routes/events.ts";
import { type Inbound, pressRoute, twilioRoute } from "./routes/inbound.ts";
import { instructionRoutes } from "./routes/instructions.ts";
import { lessonRoutes } from "./routes/lessons.ts";
import { looseEndRoutes } from "./routes/loose-ends.ts";
import { memoryRoutes } from "./routes/memory.ts";
import { mindRoutes } from "./routes/mind.ts";
import { type Operations, operationRoutes } from "./routes/operations.ts";
import { pageRoutes } from "./routes/pages.ts";
import { sourceRoutes } from "./routes/sources.ts";
import { todayRoutes } from "./routes/today.ts";
import { turnRoutes } from "./routes/turns.ts";
import type { Routes } from "./routes.ts";
import { setUpRoutes } from "./set-up/routes.ts";
import type { AppContext } from "./web/context.ts";
import { liveRoute } from "./web/live.ts";
import { lookingBackRoutes } from "./web/looking-back.ts";
import { overviewRoutes } from "./web/overview.ts";
import { appFiles, safeHeaders } from "./web/pages.ts";
import { pushRoutes } from "./web/push.ts";
import { replayRoute } from "./web/replay.ts";
import { signInRoutes } from "./web/sign-in.ts";
import { surfaceRoutes } from "./web/surfaces.ts";

const TOPICS: ((routes: Routes, appContext: AppContext) => void)[] = [
  // A topic is one file in routes/ and one line here.
  eventRoutes,
  todayRoutes,
  looseEndRoutes,
  lessonRoutes,
  careRoutes,
  instructionRoutes,
  mindRoutes,
  turnRoutes,
  conversationRoutes,
  memoryRoutes,
  pageRoutes,
  driveRoutes,
  sourceRoutes,
  signInRoutes,
  liveRoute,
  overviewRoutes,
  lookingBackRoutes,
  surfaceRoutes,
  pushRoutes,
  setUpRoutes,
];

/** All that the server knows of what runs behind it. */
type Behind = Operations & Inbound & AppContext;

export function createApp(behind: Behind): Routes {
  const app: Routes = new OpenAPIHono({
    defaultHook(result) {
      if (!result.success) throw invalid(result.error);
    },
  });

  pressRoute(app, behind);
  app.use(safeHeaders);
  app.use(ownSiteOnly(behind.names));
  app.use(limitGuesses(behind));
  app.use("/api/*", behindToken(behind.callerFor, ["owner"]));
  app.use("/metrics", behindToken(behind.operatorFor ?? behind.callerFor, ["owner"]));
  app.use("/mcp", behindToken(behind.callerFor, ["owner", "agent"]));
  replayRoute(app, behind);
  app.use(
    bodyLimit({
      maxSize: LIMITS.requestBytes,
      onError: (context) =>
        answerWith(context, new Refusal("too_large", "A request may hold 8 MiB at most. Send it in parts.")),
    }),
  );

  for (const topic of TOPICS) topic(app, behind);
  operationRoutes(app, behind);
  twilioRoute(app, behind);
  app.all("/mcp", async (context) =>
    (await import("./mcp/http.ts")).answerMcp(context.req.raw, context.var.mind, behind.log),
  );

  app.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  app.doc31("/openapi.json", {
    openapi: "3.1.0",
    info: { title: "Insula", version: VERSION },
    security: [{ token: [] }],
  });

  appFiles(app);
  app.notFound((context) =>
    answerWith(context, new Refusal("not_found", "There is no such route. /openapi.json lists them.")),
  );
  app.onError((error, context) => {
    const refusal = refusalFor(error);
    if (refusal) return answerWith(context, refusal);
    behind.log.error(
      { method: context.req.method, route: context.req.routePath, error: loggable(error) },
      "a request failed",
    );
    const cause = causeInWords(error);
    const code = cause === DISK_IS_FULL ? "disk_full" : "internal";
    return answerWith(context, new Refusal(code, `Insula could not do that. ${cause}`));
  });
  return app;
}
