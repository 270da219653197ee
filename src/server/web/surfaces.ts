import { pushedLately, today } from "../../door/today.ts";
import { UsageError } from "../../events/errors.ts";
import { clockFace, HOUR, instantOf, utc, wallTime } from "../../events/time.ts";
import { dosesToday, recordDose, undoDose } from "../../mind/care/doses.ts";
import { troubleOf } from "../../mind/health/trouble.ts";
import { surface } from "../../mind/memory/surfaces.ts";
import type { Moment } from "../../mind/moment.ts";
import type { MindPort } from "../../mind/port.ts";
import { entriesDuring } from "../../store/heard/calendar.ts";
import { markSurfaceSeen, rhythmsOf } from "../../store/mind/rhythms.ts";
import { behindToken } from "../guards.ts";
import { logging, undoing } from "../routes/care.ts";
import { found, type Routes } from "../routes.ts";
import type { BehindTheApp } from "./behind.ts";

/** What a turn chose to show or, without one, counts and times alone: no name, title or word of anyone's. */
async function glanceAt(moment: Moment): Promise<{ title: string; lines: string[] }> {
  const { mind, store, settings, now } = moment;
  if (await troubleOf(moment)) return { title: "I am unwell.", lines: ["The app says why."] };
  const chosen = mind.model && (await surface(store, "widget"));
  if (chosen) return { title: chosen.title, lines: chosen.lines };
  const waiting = [...(await today(store, now)), ...(await pushedLately(store, now))];
  const count = new Set(waiting.map(({ id, noticing }) => noticing ?? id)).size;
  const dose = (await dosesToday(moment)).find(({ loggedAt, watched }) => watched && loggedAt === null);
  const due = dose && clockFace(wallTime(Date.parse(dose.at), settings.zone).minute);
  return {
    title: count === 0 ? "No notes are waiting." : count === 1 ? "One note is waiting." : `${count} notes are waiting.`,
    lines: dose ? [`Something ${dose.state === "upcoming" ? "is" : "was"} due on the hub at ${due}.`] : [],
  };
}

const common = async (moment: Moment) => ({
  now: utc(moment.now),
  timeZone: moment.settings.zone,
  glance: await glanceAt(moment),
});

const screenFeed = async (moment: Moment) => ({
  ...(await common(moment)),
  chosen: moment.mind.model ? await surface(moment.store, "screen") : null,
});

/** The household sees when the owner is busy, and not with what. */
async function hubFeed(moment: Moment) {
  const { zone } = moment.settings;
  const { day } = wallTime(moment.now, zone);
  const dawnOf = (day: number) => instantOf({ day, minute: 0 }, zone);
  const [since, until] = [dawnOf(day), dawnOf(day + 1)];
  const entries = await entriesDuring(moment.store, { since, until });
  const timed = entries.filter(({ cancelled, allDay, free, todo }) => !(cancelled || allDay || free || todo));
  return {
    ...(await common(moment)),
    busy: timed.map(({ start, end }) => ({
      start: utc(start),
      end: utc(end),
      beganEarlier: start < since,
      endsLater: end > until,
    })),
    doses: await dosesToday(moment),
  };
}

export type ScreenFeed = Awaited<ReturnType<typeof screenFeed>>;
export type HubFeed = Awaited<ReturnType<typeof hubFeed>>;

/** A surface in use keeps the pulse going. That is written hourly, not at each of a screen's looks. */
async function keepInUse(mind: MindPort): Promise<void> {
  const pulse = await mind.look(({ store }) => rhythmsOf(store).where("name", "=", "pulse").executeTakeFirst());
  if (pulse && mind.now() - pulse.mark > HOUR) await mind.change(({ store, now }) => markSurfaceSeen(store, now));
}

/** Each opens with a token of its own kind, and with no other. */
export function surfaceRoutes(routes: Routes, { callerFor }: BehindTheApp): void {
  const feeds = [
    ["screen", screenFeed],
    ["hub", hubFeed],
    ["widget", glanceAt],
  ] as const;
  for (const [name, feed] of feeds) {
    routes.get(`/surface/${name}`, behindToken(callerFor, [name]), async (context) => {
      await keepInUse(context.var.mind);
      return context.json(await context.var.mind.look<object>(feed));
    });
  }

  routes.post("/surface/hub/doses/:care", behindToken(callerFor, ["hub"]), async (context) => {
    const how = logging.safeParse(await context.req.json().catch(() => undefined)).data;
    if (!how || (how.at ?? how.slot) === undefined)
      throw new UsageError('Send the dose as JSON, like {"slot": "08:00"}.');
    const dose = await context.var.mind.change((moment) => recordDose(moment, context.req.param("care"), how));
    return context.json(found(dose, "/surface/hub"));
  });

  routes.post("/surface/hub/doses/:care/undo", behindToken(callerFor, ["hub"]), async (context) => {
    const how = undoing
      .required({ at: true, was: true })
      .safeParse(await context.req.json().catch(() => undefined)).data;
    if (!how) throw new UsageError("Send the dose's `at` and its state as `was`, as JSON.");
    const dose = await context.var.mind.change((moment) => undoDose(moment, context.req.param("care"), how));
    return context.json(found(dose, "/surface/hub"));
  });
}
