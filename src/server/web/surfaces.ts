import { UsageError } from "../../events/errors.ts";
import { behindToken } from "../guards.ts";
import { logging, undoing } from "../routes/care.ts";
import { found, type Routes } from "../routes.ts";
import type { AppContext } from "./context.ts";

/** Each opens with a token of its own kind, and with no other. */
export function surfaceRoutes(routes: Routes, { callerFor }: AppContext): void {
  for (const name of ["screen", "hub", "widget"] as const)
    routes.get(`/surface/${name}`, behindToken(callerFor, [name]), async (context) =>
      context.json(await context.var.mind.surfaceFeed(name)),
    );

  routes.post("/surface/hub/doses/:care", behindToken(callerFor, ["hub"]), async (context) => {
    const how = logging.safeParse(await context.req.json().catch(() => undefined)).data;
    if (!how || (how.at ?? how.slot) === undefined)
      throw new UsageError('Send the dose as JSON, like {"slot": "08:00"}.');
    const dose = await context.var.mind.recordDose(context.req.param("care"), how);
    return context.json(found(dose, "/surface/hub"));
  });

  routes.post("/surface/hub/doses/:care/undo", behindToken(callerFor, ["hub"]), async (context) => {
    const how = undoing
      .required({ at: true, was: true })
      .safeParse(await context.req.json().catch(() => undefined)).data;
    if (!how) throw new UsageError("Send the dose's `at` and its state as `was`, as JSON.");
    const dose = await context.var.mind.undoDose(context.req.param("care"), how);
    return context.json(found(dose, "/surface/hub"));
  });
}
