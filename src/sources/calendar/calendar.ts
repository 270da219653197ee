import type { CalendarEntry } from "../../events/event.ts";
import { stableId } from "../../events/stable-id.ts";
import { DAY, MINUTE } from "../../events/time.ts";
import type { Listener } from "../../mind/listening/listener.ts";
import type { CalendarAccount } from "../../settings/accounts.ts";
import type { Network } from "../../wire/http.ts";
import { failed, loginMark, QUICK_RETRIES_MS } from "../source.ts";
import { calendarTexts, comingEntries } from "./account.ts";

/** It holds no title, since only ingest may store what might have a secret in it. */
interface Cursor {
  /** Of the texts and the day. While it stands, no series is worked out again. */
  digest?: string;
  entries: [id: string, start: number, end: number, digest: string][];
}

/** What is new or changed, and a cancellation for each coming entry that is no longer there. */
function changes(entries: CalendarEntry[], known: Cursor["entries"], now: number) {
  const before = new Map(known.map(([id, , , digest]) => [id, digest]));
  const present = new Map(entries.map((entry) => [entry.id, entry]));
  const digestOf = (entry: CalendarEntry) => stableId(JSON.stringify({ ...entry, at: 0 }));
  const vanished = known
    .filter(([id, , end]) => !present.has(id) && end >= now)
    .map(
      ([id, start, end]): CalendarEntry => ({ type: "calendar", id, at: now, title: "", start, end, cancelled: true }),
    );
  return {
    events: [...vanished, ...[...present.values()].filter((entry) => before.get(entry.id) !== digestOf(entry))],
    entries: [...present.values()].map((entry) => [entry.id, entry.start, entry.end, digestOf(entry)]),
  };
}

/** Every calendar of a CalDAV account, or one subscription. */
export function calendar(account: CalendarAccount, zone: string, network: Network): Listener {
  const { url, login } = account;
  return {
    name: `calendar at ${new URL(url).hostname}`,
    fingerprint: stableId(url, login?.user ?? ""),
    login: loginMark(login?.password),
    gives: "calendar",
    everyMs: 5 * MINUTE,
    retriesMs: QUICK_RETRIES_MS,
    limitMs: 3 * MINUTE,
    async poll({ cursor = { entries: [] }, now, signal }) {
      try {
        const known = cursor as Cursor;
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
