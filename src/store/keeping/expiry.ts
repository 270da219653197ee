import type { CalendarEntry } from "../../events/event.ts";
import { CALENDAR, type Citation } from "../../noticing/noticing.ts";
import { dropTraces } from "../mind/turns.ts";
import { removing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";
import { ERASURE } from "./erasure.ts";
import { among, citingAny, dropEntries, dropNoticings, dropRows, unquoteLessons } from "./quotes.ts";

const idsOf = (rows: { id: string }[]) => rows.map(({ id }) => id);

/** Loose ends, what the gate has yet to look at again, plans that are ahead, and what waits to be read. */
async function stillOpen(store: Store, now: number) {
  const open = rowsOf(store, "noticings")
    .select("id")
    .where((row) => row.or([row("due_at", "is not", null), row("open_until", ">", now).and("done_at", "is", null)]));
  const cited = await rowsOf(store, "citations").selectAll().where("noticing", "in", open).execute();
  const planned = await rowsOf(store, "messages").select(["source", "id"]).where("plan_at", ">", now).execute();
  const unread = await rowsOf(store, "inbox").select("event").where("type", "=", "message").execute();
  const isCited = among([...cited, ...planned, ...unread.map(({ event }): Citation => JSON.parse(event))]);
  return { isCited, noticings: new Set(idsOf(await open.execute())) };
}

async function entriesEnded(store: Store, before: number): Promise<Citation[]> {
  const begun = await rowsOf(store, "calendar").select("entry").where("start_at", "<", before).execute();
  const ended = begun.map((row): CalendarEntry => JSON.parse(row.entry)).filter(({ end }) => end < before);
  return ended.map(({ id }) => ({ source: CALENDAR, id }));
}

/** Messages and calendar entries, with the noticings that quote them. */
async function dropHeard(store: Store, before: number, now: number): Promise<void> {
  const oldMessages = await rowsOf(store, "messages")
    .select(["seq", "source", "id"])
    .where("at", "<", before)
    .execute();
  const oldEntries = await entriesEnded(store, before);
  const oldNoticings = await rowsOf(store, "noticings").select("id").where("at", "<", before).execute();
  if (oldMessages.length + oldEntries.length + oldNoticings.length === 0) return;

  const open = await stillOpen(store, now);
  const messages = oldMessages.filter((message) => !open.isCited(message));
  const entries = oldEntries.filter((entry) => !open.isCited(entry));
  const noticings = [...idsOf(oldNoticings), ...(await citingAny(store, [...messages, ...entries]))];
  await dropRows(
    store,
    "messages",
    "seq",
    messages.map(({ seq }) => seq),
  );
  await unquoteLessons(store, messages);
  await dropRows(store, "calendar", "id", idsOf(entries));
  await dropNoticings(
    store,
    noticings.filter((id) => !open.noticings.has(id)),
  );
}

/** What Insula said, did and thought, any of which may quote a message. A word on a noticing goes with that. */
async function dropSaid(store: Store, before: number): Promise<void> {
  const words = rowsOf(store, "words").where("at", "<", before);
  await removing(store, "words")
    .where("at", "<", before)
    .where((word) => word("snoozed_until", "is", null).or("snoozed_until", "<", before))
    .where((word) => word("noticing", "is", null).or("noticing", "not in", rowsOf(store, "noticings").select("id")))
    .where("id", "not in", rowsOf(store, "outbox").select("key").where("due_at", "is not", null))
    .execute();
  // An erasure's record holds no text, and tells which backups are from before it.
  await removing(store, "outbox")
    .where("ended_at", "<", before)
    .where("kind", "!=", ERASURE)
    .where("key", "not in", words.select("id"))
    .execute();
  const entries = rowsOf(store, "journal").select("id").where("at", "<", before);
  const unexplained = await entries.where("id", "not in", words.select("entry")).execute();
  const turns = rowsOf(store, "turns").select("id").where("starts_at", "<", before);
  const ended = turns.where("state", "not in", ["waiting", "running"]).where("id", "not in", words.select("entry"));
  await dropEntries(store, idsOf([...unexplained, ...(await ended.execute())]));
  await dropTraces(store, before);
  await removing(store, "choices").where("at", "<", before).execute();
  await removing(store, "instructions").where("ends_at", "<", before).execute();
  await removing(store, "conversation").where("at", "<", before).execute();
}

/** Drops all that is from before an instant, but for what is still open. */
export async function dropBefore(store: Store, before: number, now: number): Promise<void> {
  await dropHeard(store, before, now);
  await dropSaid(store, before);
}
