import type { Booking, CalendarEntry } from "./event.ts";
import { isOwner, type Owner } from "./people.ts";

/** An entry as it stands for the owner, with its guests left off. Undefined when it is only another guest's answer. */
export function forOwner(owner: Owner, { declinedBy, ...entry }: CalendarEntry): CalendarEntry | undefined {
  if (entry.answerFrom && !isOwner(owner, entry.answerFrom)) return undefined;
  const declined = entry.declined || declinedBy?.some((guest) => isOwner(owner, guest));
  return declined ? { ...entry, declined, cancelled: true, free: true } : entry;
}

type Timed = Pick<Booking, "title" | "start" | "end" | "location" | "allDay" | "cancelled" | "previousStart">;

/** News of a known entry, with what it leaves unsaid: the time that it moves from, or what it cancels. */
export function inLightOf<News extends Timed>(known: CalendarEntry | undefined, news: News, at: number): News {
  if (!known || known.at > at) return news;
  if (news.cancelled) {
    // A cancellation that states no time stands at the moment when it came.
    const times = news.start === at && news.end === at && { start: known.start, end: known.end, allDay: known.allDay };
    return { ...news, title: news.title || known.title, location: news.location ?? known.location, ...times };
  }
  const sameNews = known.at === at ? known.previousStart : undefined;
  const previousStart = known.start === news.start ? (sameNews ?? news.previousStart) : known.start;
  return previousStart === undefined ? news : { ...news, previousStart };
}

/** What the calendar holds once `entry` has come. The owner's answer changes only whether they are going. */
export function succeeding(known: CalendarEntry | undefined, { answerFrom, ...entry }: CalendarEntry): CalendarEntry {
  if (answerFrom && known) {
    if (known.cancelled && !known.declined) return known;
    const { declined, cancelled, free } = entry;
    return declined || known.declined ? { ...known, at: entry.at, declined, cancelled, free } : known;
  }
  const next = inLightOf(known, entry, entry.at);
  return known?.start === next.start && known.previousStart ? { ...next, previousStart: known.previousStart } : next;
}
