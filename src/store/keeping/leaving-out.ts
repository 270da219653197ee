import { handleOf } from "../../events/people.ts";
import { stableId } from "../../events/stable-id.ts";
import { CALENDAR } from "../../noticing/noticing.ts";
import { countCorrespondents } from "../heard/correspondents.ts";
import type { Arrival } from "../heard/inbox.ts";
import { messageFrom, type StoredMessage } from "../heard/messages.ts";
import { dropTraces } from "../mind/turns.ts";
import { changing, removing, rowsOf } from "../rows.ts";
import { LIST_SENT, LIST_SUBJECT } from "../said/words.ts";
import type { Store } from "../store.ts";
import { among, citingAny, dropNoticings, dropRows, lessonsFrom } from "./quotes.ts";

const READ_AT_ONCE = 2000;

/** Who and what is left out. */
interface LeftOut {
  person(who?: string): boolean;
  message(message: StoredMessage): boolean;
  without(message: StoredMessage): StoredMessage;
}

// The list itself names those who must not be in the store.
const markOf = (leaveOut: readonly string[]) => (leaveOut.length === 0 ? null : stableId(...leaveOut));

/** Records the list. False when the store has been swept for it already. */
export async function takeUpLeaveOut(store: Store, leaveOut: readonly string[]): Promise<boolean> {
  const { left_out } = await rowsOf(store, "minds").select("left_out").executeTakeFirstOrThrow();
  if (left_out === markOf(leaveOut)) return false;
  await changing(store, "minds")
    .set({ left_out: markOf(leaveOut) })
    .execute();
  return true;
}

/** Every message without its text, a part at a time. */
async function* headings(store: Store): AsyncGenerator<StoredMessage & { seq: number }> {
  const columns = ["seq", "owner", "source", "id", "at", "thread", "sender", "from_owner", "details"] as const;
  const inOrder = rowsOf(store, "messages").select(columns).orderBy("at").orderBy("seq").limit(READ_AT_ONCE);
  for (let rows = await inOrder.execute(), last = rows.at(-1); last; last = rows.at(-1)) {
    for (const row of rows)
      yield {
        ...messageFrom({ ...row, remark: null, findings: null, plan: null, plan_at: null, subject: null, text: "" }),
        seq: row.seq,
      };
    const { at, seq } = last;
    rows = await inOrder
      .where("at", ">=", at)
      .where((row) => row("at", ">", at).or("seq", ">", seq))
      .execute();
  }
}

/** Drops messages, the invitations that they brought, and what the noticer made of both, open or not. */
async function dropMessages(store: Store, messages: (StoredMessage & { seq: number })[]) {
  if (messages.length === 0) return;
  const entries = messages.flatMap(({ bookings = [] }) => bookings.map(({ calendar }) => calendar));
  const dropped = [...messages, ...entries.map((id) => ({ source: CALENDAR, id }))];
  const isDropped = among(dropped);
  const seqsOf = (rows: { seq: number }[]) => rows.map(({ seq }) => seq);

  await dropRows(store, "messages", "seq", seqsOf(messages));
  await dropRows(store, "calendar", "id", entries);
  const waiting = (await rowsOf(store, "inbox").select(["seq", "event"]).execute()).filter(({ event }) => {
    const arrival: Arrival = JSON.parse(event);
    return "id" in arrival && isDropped({ source: arrival.type, ...arrival });
  });
  await dropRows(store, "inbox", "seq", seqsOf(waiting));
  await dropNoticings(store, await citingAny(store, dropped));
  await dropRows(store, "lessons", "id", await lessonsFrom(store, messages));
  await changing(store, "words").set({ text: LIST_SENT }).where("subject", "like", `${LIST_SUBJECT}%`).execute();
  // Any turn may have been shown them.
  await dropTraces(store, Number.MAX_SAFE_INTEGER);
  // So may an answer that code read from the loose ends, which has no turn.
  await removing(store, "conversation")
    .where("exposed", "=", 1)
    .where("entry", "=", "")
    .where("turn", "not in", rowsOf(store, "turns").select("id"))
    .execute();
}

/** Takes the left-out from among the recipients of messages that stay. */
async function maskRecipients(store: Store, seqs: number[], { without }: LeftOut): Promise<void> {
  const masked = (json: string) => JSON.stringify(without(JSON.parse(json)));
  for (const seq of seqs) {
    const { details } = await rowsOf(store, "messages")
      .select("details")
      .where("seq", "=", seq)
      .executeTakeFirstOrThrow();
    await changing(store, "messages")
      .set({ details: masked(details) })
      .where("seq", "=", seq)
      .execute();
  }
}

/** The counts of correspondents outlive their messages, so each of these tables is read whole. */
async function dropPeople(store: Store, dropped: StoredMessage[], { person }: LeftOut): Promise<void> {
  await countCorrespondents(store, dropped, -1);
  const namedInList = new Set(dropped.filter(({ fromName }) => person(fromName)).map(({ from }) => handleOf(from)));
  const handlesOf = (rows: { handle: string }[]) => rows.map(({ handle }) => handle);
  const counted = await rowsOf(store, "correspondents").selectAll().execute();
  const gone = counted.filter(
    ({ handle, heard, written }) => person(handle) || namedInList.has(handle) || Math.max(heard, written) <= 0,
  );
  await dropRows(store, "correspondents", "handle", handlesOf(gone));
  const contacts = await rowsOf(store, "contacts").select("handle").execute();
  await dropRows(store, "contacts", "handle", handlesOf(contacts).filter(person));
  const lessons = await rowsOf(store, "lessons").selectAll().execute();
  const about = lessons.filter((lesson) => person(lesson.person) || person(lesson.name)).map(({ id }) => id);
  await dropRows(store, "lessons", "id", about);
  const chats = await rowsOf(store, "stand_downs").select("thread").execute();
  await dropRows(store, "stand_downs", "thread", chats.map(({ thread }) => thread).filter(person));
}

/** Takes all that is left out from the store. */
export async function sweep(store: Store, leftOut: LeftOut): Promise<void> {
  const [dropped, naming] = [[] as (StoredMessage & { seq: number })[], [] as number[]];
  for await (const message of headings(store)) {
    if (leftOut.message(message)) dropped.push(message);
    else if (leftOut.without(message) !== message) naming.push(message.seq);
  }
  await dropMessages(store, dropped);
  await maskRecipients(store, naming, leftOut);
  await dropPeople(store, dropped, leftOut);
}
