import { forOwner, inLightOf, succeeding } from "../events/entries.ts";
import type { CalendarEntry, Event } from "../events/event.ts";
import { ownerKnownAs, wroteIt } from "../events/people.ts";

/** For `insula read`: each event as it stands for this owner, after those before it. Undefined for one that is no news. */
export function eventsForOwner(identities: string[] | undefined): (event: Event) => Event | undefined {
  const owner = ownerKnownAs(identities ?? []);
  const entries = new Map<string, CalendarEntry>();
  return (event) => {
    if (event.type === "message") {
      const bookings = event.bookings?.map((booking) => inLightOf(entries.get(booking.calendar), booking, event.at));
      return { ...event, fromOwner: identities ? wroteIt(owner, event) : event.fromOwner, bookings };
    }
    if (event.type !== "calendar") return event;
    const known = entries.get(event.id);
    const news = identities || event.answerFrom ? forOwner(owner, event) : event;
    if (!news || (news.answerFrom && !news.declined && !known?.declined)) return undefined;
    const entry = succeeding(known, news);
    entries.set(entry.id, entry);
    return entry;
  };
}
