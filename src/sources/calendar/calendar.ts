import type { CalendarEntry } from "../../events/event.ts";
import { stableId } from "../../events/stable-id.ts";
import { DAY, MINUTE } from "../../events/time.ts";
import type { Listener } from "../../mind/edges/listener.ts";
import { CALENDAR_AT, type CalendarCursor, vanished } from "../../mind/listening/calendars.ts";
import type { CalendarAccount } from "../../settings/accounts.ts";
import type { Network } from "../../wire/http.ts";
import { failed, loginMark, QUICK_RETRIES_MS } from "../source.ts";
import { calendarTexts, comingEntries } from "./account.ts";

/** What is new or changed, and a cancellation for each coming entry that is no longer there. */
function changes(entries: CalendarEntry[], known: CalendarCursor["entries"], now: number) {
  const before = new Map(known.map(([id, , , digest]) => [id, digest]));
  const present = new Map(entries.map((entry) => [entry.id, entry]));
  const digestOf = (entry: CalendarEntry) => stableId(JSON.stringify({ ...entry, at: 0 }));
  return {
    events: [
      ...vanished(known, present, now),
      ...[...present.values()].filter((entry) => before.get(entry.id) !== digestOf(entry)),
    ],
    entries: [...present.values()].map((entry) => [entry.id, entry.start, entry.end, digestOf(entry)]),
  };
}

/** Every calendar of a CalDAV account, or one subscription. */
export function calendar(account: CalendarAccount, zone: string, network: Network): Listener {
  const { url, login } = account;
  return {
    name: CALENDAR_AT + new URL(url).hostname,
    fingerprint: stableId(url, login?.user ?? ""),
    login: loginMark(login?.password),
    gives: "calendar",
    everyMs: 5 * MINUTE,
    retriesMs: QUICK_RETRIES_MS,
    limitMs: 3 * MINUTE,
    async poll({ cursor = { entries: [] }, now, signal }) {
      try {
        const known = cursor as CalendarCursor;
        const texts = await calendarTexts({ account, network, signal }, now);
        // Google stamps every entry with the time of the request.
        const digest = stableId(Math.floor(now / DAY), zone, texts.join().replace(/^DTSTAMP.*/gm, ""));
        if (digest === known.digest) return { status: "heard", events: [] };
        const { events, entries } = changes(comingEntries(texts, zone, now), known.entries, now);
        return { status: "heard", events, cursor: { digest, entries } };
      } catch (error) {
        return failed(error);
      }
    },
  };
}
