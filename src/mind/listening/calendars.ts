import type { CalendarEntry } from "../../events/event.ts";
import { addToInbox } from "../../store/heard/inbox.ts";
import { changeListener, listenersNamed, resetListener } from "../../store/heard/listeners.ts";
import type { Store } from "../../store/store.ts";
import { storable } from "../intake/storable.ts";

/** How a calendar's name begins. Once its listener is gone, only that tells its row from the others. */
export const CALENDAR_AT = "calendar at ";

/** It holds no title, since only ingest may store what might have a secret in it. */
export interface CalendarCursor {
  /** Of the texts and the day. While it stands, no series is worked out again. */
  digest?: string;
  entries: [id: string, start: number, end: number, digest: string][];
}

/** A cancellation for each coming entry that is no longer there. */
export const vanished = (known: CalendarCursor["entries"], present: { has(id: string): boolean }, now: number) =>
  known
    .filter(([id, , end]) => !present.has(id) && end >= now)
    .map(
      ([id, start, end]): CalendarEntry => ({ type: "calendar", id, at: now, title: "", start, end, cancelled: true }),
    );

const NO_SOURCE = "";

const entriesOf = ({ cursor }: { cursor: string | null }) =>
  cursor === null ? [] : (JSON.parse(cursor) as CalendarCursor).entries;

type Source = { name: string; fingerprint: string };

/** Whether a listener's row is that of a calendar which the settings no longer have under its name. */
export const isStaleCalendar = (row: Source, listeners: readonly Source[]): boolean =>
  row.name.startsWith(CALENDAR_AT) &&
  row.fingerprint !== NO_SOURCE &&
  !listeners.some((one) => one.name === row.name && one.fingerprint === row.fingerprint);

/** Cancels the coming entries that only a calendar which has left the settings held. */
export async function dropRemovedCalendars(store: Store, listeners: readonly Source[], now: number): Promise<void> {
  const rows = await listenersNamed(store, CALENDAR_AT);
  const stale = rows.filter((row) => isStaleCalendar(row, listeners));

  const staying = rows.filter((row) => listeners.some(({ fingerprint }) => fingerprint === row.fingerprint));
  const present = new Set(staying.flatMap(entriesOf).map(([id]) => id));
  // A cursor has each id as the server gave it, and the store has it as ingest left it.
  for (const entry of vanished(stale.flatMap(entriesOf), present, now)) await addToInbox(store, storable(entry));

  for (const { name, polls } of stale) await resetListener(store, name, NO_SOURCE, polls + 1);
  // Calendars on one server are numbered, so one that stays may have a new name. Its cursor goes with it.
  const before = await listenersNamed(store, CALENDAR_AT);
  for (const { name, fingerprint } of listeners) {
    const row = before.find((one) => one.name === name);
    const former = stale.find((one) => one.fingerprint === fingerprint);
    if (!former || row?.fingerprint === fingerprint) continue;
    const polls = row?.polls ?? 0;
    await resetListener(store, name, fingerprint, polls);
    await changeListener(store, { name, polls }, { cursor: former.cursor });
  }
}
