import { CALENDAR, type Citation } from "../../noticing/noticing.ts";
import type { Arrival } from "../heard/inbox.ts";
import { messageFrom, type StoredMessage } from "../heard/messages.ts";
import { dropTraces } from "../mind/turns.ts";
import type { OpenFacts } from "../noticed/facts.ts";
import { changing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";
import { among, dropNoticings, dropRows, noticingsCiting, quotedBy } from "./quotes.ts";

const READ_AT_ONCE = 2000;

/** Records the list. False when the store has been swept for it already. */
export async function takeUpLeaveOut(store: Store, leaveOut: readonly string[]): Promise<boolean> {
  const list = JSON.stringify(leaveOut);
  const { left_out } = await rowsOf(store, "minds").select("left_out").executeTakeFirstOrThrow();
  if ((left_out ?? "[]") === list) return false;
  await changing(store, "minds").set({ left_out: list }).execute();
  return true;
}

/** Every message without its text, a part at a time. */
async function* headings(store: Store): AsyncGenerator<StoredMessage & { seq: number }> {
  const columns = ["seq", "owner", "source", "id", "at", "thread", "sender", "from_owner", "details"] as const;
  const inOrder = rowsOf(store, "messages").select(columns).orderBy("at").orderBy("seq").limit(READ_AT_ONCE);
  for (let rows = await inOrder.execute(), last = rows.at(-1); last; last = rows.at(-1)) {
    for (const row of rows) yield { ...messageFrom({ ...row, remark: null, subject: null, text: "" }), seq: row.seq };
    const { at, seq } = last;
    rows = await inOrder
      .where("at", ">=", at)
      .where((row) => row("at", ">", at).or("seq", ">", seq))
      .execute();
  }
}

async function dropFacts(
  store: Store,
  facts: OpenFacts,
  messages: StoredMessage[],
  isDropped: (one: Citation) => boolean,
) {
  await facts.catchUp(store);
  const all = facts.at(Number.NEGATIVE_INFINITY);
  // With proactivity off there are none, and the noticer's language model is not loaded.
  if (all.length === 0) return;
  const { talkId } = await import("../../noticing/reading/talk.ts");
  const talks = new Set(
    messages.map(({ source, thread, from }) => talkId({ source, thread, person: from, group: false })),
  );
  for (const fact of all) if (talks.has(fact.id) || quotedBy(fact).some(isDropped)) await facts.drop(store, fact.id);
}

/** Drops the unwanted messages, the invitations that they brought, and what the noticer made of both, open or not. */
export async function dropWhere(store: Store, facts: OpenFacts, unwanted: (message: StoredMessage) => boolean) {
  const messages = [];
  for await (const message of headings(store)) if (unwanted(message)) messages.push(message);
  if (messages.length === 0) return;
  const entries = messages.flatMap(({ bookings = [] }) => bookings.map(({ calendar }) => calendar));
  const dropped = [...messages, ...entries.map((id) => ({ source: CALENDAR, id }))];
  const isDropped = among(dropped);
  const seqsOf = (rows: { seq: number }[]) => rows.map(({ seq }) => seq);

  await dropRows(store, "messages", "seq", seqsOf(messages));
  await dropRows(store, "calendar", "id", entries);
  for (const queue of ["inbox", "backlog"] as const) {
    const waiting = (await rowsOf(store, queue).select(["seq", "event"]).execute()).filter(({ event }) => {
      const arrival: Arrival = JSON.parse(event);
      return "id" in arrival && isDropped({ source: arrival.type, ...arrival });
    });
    await dropRows(store, queue, "seq", seqsOf(waiting));
  }
  await dropNoticings(store, await noticingsCiting(store, dropped));
  await dropFacts(store, facts, messages, isDropped);
  // Any turn may have been shown them.
  await dropTraces(store, Number.MAX_SAFE_INTEGER);
}
