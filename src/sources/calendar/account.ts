import type { CalendarEntry } from "../../events/event.ts";
import { DAY, MINUTE } from "../../events/time.ts";
import { readCalendar } from "../../readers/calendar/calendar.ts";
import type { CalendarAccount } from "../../settings/accounts.ts";
import type { Network } from "../../wire/http.ts";
import { eventsIn, SourceFault } from "../source.ts";
import { entriesOf, findCalendars } from "./caldav.ts";
import { ask, type CalendarConnection } from "./request.ts";

const AHEAD_MS = 366 * DAY;

async function subscription(connection: CalendarConnection): Promise<string[]> {
  const { url, code, text } = await ask(connection, new URL(connection.account.url));
  if (text === undefined) throw new SourceFault(`${url.host} has no calendar there, HTTP ${code}: check the address`);
  if (!/^\s*BEGIN:VCALENDAR/i.test(text))
    throw new SourceFault(`${url.host} gives a page, not a calendar: use the address that ends in .ics, or CalDAV's`);
  if (!/END:VCALENDAR/i.test(text.slice(-1000))) throw new SourceFault(`the calendar at ${url.host} is cut short`);
  return [text];
}

/** All of an account's iCalendar text, or a SourceFault. An address with no login is a subscription. */
export async function calendarTexts(connection: CalendarConnection, now: number): Promise<string[]> {
  const { login, url } = connection.account;
  const calendars = login && !/\.ics$/i.test(new URL(url).pathname) ? await findCalendars(connection) : undefined;
  if (!calendars) return subscription(connection);
  if (calendars.length === 0) throw new SourceFault(`${new URL(url).host} holds no calendar for ${login?.user}`);
  const texts: string[][] = [];
  for (const calendar of calendars)
    for (const kind of calendar.kinds) texts.push(await entriesOf(connection, calendar.url, kind, now - DAY));
  return texts.flat();
}

/** The entries that have not ended, up to a year ahead. */
export const comingEntries = (texts: string[], zone: string, now: number): CalendarEntry[] =>
  texts
    .flatMap((text) => eventsIn(readCalendar(text, { place: "the calendar", zone, at: now })))
    .filter((event) => event.type === "calendar")
    .filter(({ start, end }) => end >= now && start < now + AHEAD_MS);

/** Reads a calendar once, and gives its coming entries. Throws a UsageError that says what is wrong. */
export async function checkCalendar(
  account: CalendarAccount,
  network: Network,
  zone: string,
): Promise<CalendarEntry[]> {
  const now = network.clock();
  return comingEntries(await calendarTexts({ account, network, signal: AbortSignal.timeout(MINUTE) }, now), zone, now);
}
