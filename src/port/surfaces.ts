import { badgeCount } from "../door/subscribers.ts";
import { clockFace, HOUR, instantOf, utc, wallTime } from "../events/time.ts";
import type { MindAccess } from "../mind/access.ts";
import { dosesToday } from "../mind/care/doses.ts";
import { troubleOf } from "../mind/health/trouble.ts";
import { surface } from "../mind/memory/surfaces.ts";
import type { Moment } from "../mind/moment.ts";
import { entriesDuring } from "../store/heard/calendar.ts";
import { markSurfaceSeen, surfaceSeenAt } from "../store/mind/rhythms.ts";

/** What a turn chose to show or, without one, counts and times alone: no name, title or word of anyone's. */
async function glanceAt(moment: Moment): Promise<{ title: string; lines: string[] }> {
  const { mind, store, settings, now } = moment;
  if (await troubleOf(moment)) return { title: "I am unwell.", lines: ["The app says why."] };
  const chosen = mind.model && (await surface(store, "widget"));
  if (chosen) return { title: chosen.title, lines: chosen.lines };
  const count = await badgeCount(store, now);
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

const FEEDS = { screen: screenFeed, hub: hubFeed, widget: glanceAt };

/** A surface in use keeps the pulse going. That is written hourly, not at each of a screen's looks. */
export async function feedOf(mind: MindAccess, name: keyof typeof FEEDS): Promise<object> {
  const seenAt = await mind.look(({ store }) => surfaceSeenAt(store));
  if (seenAt !== undefined && mind.now() - seenAt > HOUR)
    await mind.change(({ store, now }) => markSurfaceSeen(store, now));
  return mind.look<object>(FEEDS[name]);
}

/** What a turn chose for each. Looking counts as use. */
export async function chosenSurfaces({ store, now }: Moment) {
  await markSurfaceSeen(store, now);
  return { widget: await surface(store, "widget"), screen: await surface(store, "screen") };
}
