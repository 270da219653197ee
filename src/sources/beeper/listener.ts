import { setMaxListeners } from "node:events";
import type BeeperDesktop from "@beeper/desktop-api";
import { APIError } from "@beeper/desktop-api";
import type { Event } from "../../events/event.ts";
import { stableId } from "../../events/stable-id.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../events/time.ts";
import type { Listener, PollResult } from "../../mind/edges/listener.ts";
import type { Network } from "../../wire/http.ts";
import { failed, loginMark, QUICK_RETRIES_MS, type SourceSettings } from "../source.ts";
import { type ChatCursor, isUnread, readPage } from "./chat.ts";
import { type Beeper, beeperFaultOf, clientOf } from "./client.ts";
import { isHeardElsewhere, type OtherRoutes, sourceOf } from "./messages.ts";
import { accountsShape, type BeeperChat, chatShape } from "./shapes.ts";

const SWEEP_EVERY_MS = 5 * MINUTE;
/**
 * How far down the list of chats a poll goes, and which it reads again though they look the same: a reaction, or a
 * line that a network hands over late, may not show in the list.
 */
const QUICK = { listMs: DAY, againMs: HOUR, mostAgain: 10 };
const SWEEP = { listMs: Number.POSITIVE_INFINITY, againMs: 7 * DAY, mostAgain: 100 };
const MOST_PAGES = 50;
const BATCH_MS = 30 * SECOND;
const LINES_A_PAGE = 20;
const FAILURES_WORTH_A_NOTE = 3;

interface Cursor {
  marks: Record<string, ChatCursor>;
  /** For each of Beeper's accounts: what was written before this is history, whenever Beeper brings it in. */
  startedAt: Record<string, number>;
  /** When every chat had last been read. */
  sweptAt?: number;
}

/** Newest first. */
async function chatsSince(client: BeeperDesktop, since: number, signal: AbortSignal): Promise<BeeperChat[]> {
  const chats = new Map<string, BeeperChat>();
  for await (const { items } of (await client.chats.list({ direction: "before" }, { signal })).iterPages()) {
    const before = chats.size;
    const listed = items.flatMap((item) => chatShape.safeParse(item).data ?? []);
    // One odd chat is passed over. A page of them is another API.
    if (listed.length === 0 && items.length > 0) chatShape.parse(items[0]);
    for (const chat of listed) if ((chat.lastActivity ?? since) >= since) chats.set(chat.id, chat);
    if (chats.size === before || (listed.at(-1)?.lastActivity ?? since) < since) break;
  }
  return [...chats.values()];
}

/** What goes wrong with one chat must not deafen Insula to the rest. */
const isOneChats = (error: unknown): boolean =>
  error instanceof APIError && [400, 404, 500, 502].includes(error.status);

interface Poll {
  client: BeeperDesktop;
  elsewhere: OtherRoutes;
  keptSince: number;
  now: number;
  signal: AbortSignal;
}

async function readOn({ client, elsewhere, keptSince, now, signal }: Poll, cursor: Cursor): Promise<PollResult> {
  // The SDK leaves a listener on it at each request. It lasts only as long as the poll.
  setMaxListeners(0, signal);
  const { sweptAt } = cursor;
  const sweeps = sweptAt === undefined || Math.abs(now - sweptAt) >= SWEEP_EVERY_MS;
  const { listMs, againMs, mostAgain } = sweeps ? SWEEP : QUICK;
  const accounts = accountsShape.parse(await client.accounts.list({ signal }));
  const accountOf = ({ accountID }: BeeperChat) => accounts.find((one) => one.accountID === accountID);
  const chats = (await chatsSince(client, Math.max(keptSince, now - listMs), signal)).filter(
    (chat) => !isHeardElsewhere(chat, sourceOf(chat, accountOf(chat)), elsewhere),
  );
  // A chat that is missing from one list keeps its mark, since Beeper may still be starting.
  const marks = new Map(Object.entries(cursor.marks).filter(([, { at }]) => at >= keptSince - DAY));
  const startedAt = { ...cursor.startedAt };
  const unread = chats.filter((chat) => isUnread(chat, marks.get(chat.id)));
  const warm = chats.filter((chat) => !unread.includes(chat) && (chat.lastActivity ?? 0) > now - againMs);

  const events: Event[] = [];
  const earlier: Event[] = [];
  let problem: string | undefined;
  let pages = 0;
  const enough = AbortSignal.timeout(BATCH_MS);

  /** False when the batch was full before the chat had been read. */
  async function read(chat: BeeperChat, mayGoOn: () => boolean): Promise<boolean> {
    const newFrom = startedAt[chat.accountID] ?? sweptAt ?? now;
    startedAt[chat.accountID] = newFrom;
    let mark = marks.get(chat.id) ?? { at: keptSince };
    try {
      do {
        if (!mayGoOn()) return false;
        const page = await readPage({ client, chat, account: accountOf(chat), now, keptSince, signal }, mark);
        for (const event of page.events) (event.at >= newFrom ? events : earlier).push(event);
        if (page.broken > 0) problem = "a chat holds a message that cannot be read. Update Insula, and look in Beeper.";
        mark = page.mark;
        marks.set(chat.id, mark);
      } while (isUnread(chat, mark));
    } catch (error) {
      if (!isOneChats(error)) throw error;
      // A page's cursor may not outlive Beeper's restart, so the chat is read again from its newest line.
      const failures = Math.min((mark.failures ?? 0) + 1, FAILURES_WORTH_A_NOTE + 1);
      marks.set(chat.id, { at: mark.gap?.downTo ?? mark.at, failures });
      if (failures === FAILURES_WORTH_A_NOTE) problem = "it will not give one chat's messages. The others are read.";
    }
    return true;
  }

  let unfinished = 0;
  const hasFailed = (chat: BeeperChat) => Number(Boolean(marks.get(chat.id)?.failures));
  for (const chat of unread.toSorted((a, b) => hasFailed(a) - hasFailed(b))) {
    const isFailing = hasFailed(chat);
    if (!(await read(chat, () => pages++ < MOST_PAGES && !enough.aborted)) && !isFailing) unfinished += 1;
  }
  if (unfinished === 0) for (const chat of warm.slice(0, mostAgain)) await read(chat, () => !enough.aborted);

  // Only the chats that are read again have any use for what their pages gave.
  for (const [id, mark] of marks) if (mark.at < now - SWEEP.againMs) marks.set(id, { ...mark, seen: undefined });
  const next = { marks: Object.fromEntries(marks), startedAt, sweptAt: sweeps && unfinished === 0 ? now : sweptAt };
  const changed = JSON.stringify(next) !== JSON.stringify(cursor);
  return {
    status: "heard",
    events,
    earlier,
    problem,
    remaining: unfinished * LINES_A_PAGE,
    cursor: changed ? next : undefined,
  };
}

/** Every chat that Beeper Desktop carries. It only ever reads, so nothing is marked as read. */
export function beeperListener(
  beeper: Beeper,
  elsewhere: OtherRoutes,
  { keepDays }: SourceSettings,
  network: Network,
): Listener {
  const client = clientOf(beeper, network);
  return {
    name: "Beeper app",
    fingerprint: stableId(beeper.url),
    login: loginMark(beeper.token),
    gives: "chats",
    everyMs: 15 * SECOND,
    retriesMs: QUICK_RETRIES_MS,
    longestBackOffMs: MINUTE,
    limitMs: 2 * MINUTE,
    poll: ({ cursor = { marks: {}, startedAt: {} }, now, signal }) =>
      readOn({ client, elsewhere, keptSince: now - keepDays * DAY, now, signal }, cursor as Cursor).catch((error) =>
        failed(beeperFaultOf(error, beeper, now)),
      ),
  };
}
