import type { ImapFlow } from "imapflow";
import type { Event } from "../../events/event.ts";
import { stableId } from "../../events/stable-id.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../events/time.ts";
import { dateAndTime } from "../../events/time-in-words.ts";
import type { Listener } from "../../mind/edges/listener.ts";
import type { MailAccount } from "../../settings/accounts.ts";
import { eventsIn, failed, loginMark, QUICK_RETRIES_MS, type SourceSettings } from "../source.ts";
import { BATCH, mailsIn, nextBatch } from "./fetching.ts";
import { type Folder, foldersOf, type Layout } from "./folders.ts";
import { keptConnection } from "./kept-connection.ts";
import type { MailNetwork } from "./network.ts";
import { type Cursor, type FolderCursor, openFolder, uidsBetween } from "./places.ts";
import { survey } from "./survey.ts";

// Large mails and slow PDFs end a batch early, so that it is stored well within the limit of a poll.
const BATCH_MS = 30 * SECOND;
// A mail that turns up this long after it reached the server is no news, wherever it was moved from.
const MOVED_BACK_AFTER_MS = 7 * DAY;

/** What the owner should hear of a mail that gave these events. */
function faultIn([message]: Event[]): string | false {
  if (message?.type !== "message") return "that cannot be parsed";
  const matters = !message.fromOwner && !message.spam && !message.dmarcFailed;
  return matters && !!message.unread && `whose text was not read, because ${message.unread}`;
}

/** The mail of one poll, from any number of folders, until there is enough. */
function batchOn(client: ImapFlow, zone: string, now: number) {
  const events: Event[] = [];
  const earlier: Event[] = [];
  const unreadable: string[] = [];
  const enough = AbortSignal.timeout(BATCH_MS);
  let room = BATCH.mails;
  return {
    events,
    earlier,
    unreadable,

    /** Opens a folder, unless the batch is full or the folder has been renumbered meanwhile. */
    mayRead: async ({ path }: Folder, place: FolderCursor) =>
      room > 0 && !enough.aborted && (await openFolder(client, path)).validity === place.validity,

    /** Reads the first of these mails, and gives back the rest. Those that arrived from `newFrom` on are news. */
    async read(folder: Folder, place: FolderCursor, uids: number[], newFrom: number): Promise<number[]> {
      if (uids.length === 0) return [];
      const batch = await nextBatch(client, uids.slice(0, room));
      let last = Math.max(...batch);
      for await (const { uid, arrivedAt, results } of mailsIn(client, folder, batch, { zone, now })) {
        const read = eventsIn(results);
        (arrivedAt >= newFrom ? events : earlier).push(...read);
        place.busyAt = Math.max(place.busyAt ?? 0, Math.min(arrivedAt, now));
        const fault = arrivedAt >= newFrom && faultIn(read);
        if (fault) unreadable.push(`${folder.path} holds a mail from ${dateAndTime(arrivedAt, zone)} ${fault}.`);
        if (!enough.aborted) continue;
        last = uid;
        break;
      }
      room = batch.length < uids.length ? 0 : room - batch.length;
      return uids.filter((uid) => uid > last);
    },
  };
}

function problemWith([first, ...others]: string[], shut: string[]): string | undefined {
  const more = others.length > 0 ? ` So it is with ${others.length} more.` : "";
  if (first) return `${first}${more} Look in your mail program.`;
  return shut[0] && `the server will not open the folder "${shut[0]}". The others are read.`;
}

async function readBatch(
  client: ImapFlow,
  layout: Layout,
  cursor: Cursor,
  { zone, keepDays }: SourceSettings,
  now: number,
) {
  const { caughtUpAt } = cursor;
  const since = new Date(now - keepDays * DAY);
  const { places, unread, unseen, moved, ...kept } = await survey(client, layout, cursor, since, now);
  const batch = batchOn(client, zone, now);
  let remaining = unseen;
  for (const { folder, place, uids, next } of unread) {
    const newFrom = (caughtUpAt ?? now) - MOVED_BACK_AFTER_MS;
    const rest = (await batch.mayRead(folder, place)) ? await batch.read(folder, place, uids, newFrom) : uids;
    place.next = rest[0] ?? next;
    remaining += rest.length;
  }
  for (const folder of layout.read) {
    const place = places.get(folder.path);
    if (!place?.before || kept.shut.includes(folder.path)) continue;
    const { from, to } = place.before;
    if (await batch.mayRead(folder, place)) {
      // In a folder that is new or renumbered, what came since the last poll is still news. The store drops what it has.
      const uids = await uidsBetween(client, from, to, since);
      const rest = await batch.read(folder, place, uids, (caughtUpAt ?? Number.POSITIVE_INFINITY) - HOUR);
      place.before = rest[0] ? { from: rest[0], to, left: rest.length } : undefined;
    }
    remaining += place.before ? (place.before.left ?? 1) : 0;
  }

  const { events, earlier, unreadable } = batch;
  // During a first sync nothing has been binned yet.
  if (caughtUpAt !== undefined)
    for (const event of [...events, ...earlier])
      if (event.type === "message" && !event.spam) moved.filed.push(event.id);
  const newlyShut = kept.shut.filter((path) => !cursor.shut?.includes(path));
  // The line idles in the folder that is left open, where mail may have landed meanwhile.
  const { path } = layout.home;
  const more = (await openFolder(client, path)).next !== places.get(path)?.next;
  const next: Cursor = { ...kept, places: Object.fromEntries(places), caughtUpAt: remaining > 0 ? caughtUpAt : now };
  return { events, earlier, remaining, more, moved, problem: problemWith(unreadable, newlyShut), cursor: next };
}

/** Every folder of an account that holds received or sent mail, over one connection. */
export function mailbox(account: MailAccount, settings: SourceSettings, network: MailNetwork): Listener {
  const { host, port, user, password, ...how } = account;
  const line = keptConnection(account, network);
  return {
    name: `mailbox ${user.includes("@") ? user : `${user} at ${host}`}`,
    fingerprint: stableId(host, port, user),
    login: loginMark(JSON.stringify([password, how])),
    gives: "mail",
    everyMs: MINUTE,
    retriesMs: QUICK_RETRIES_MS,
    limitMs: 3 * MINUTE,
    watch: line.watch,
    poll: ({ cursor = { places: {} }, now, signal }) =>
      line
        .use(signal, now, async (client) =>
          readBatch(client, await foldersOf(client, account), cursor as Cursor, settings, now),
        )
        .then((batch) => ({ status: "heard" as const, ...batch }), failed),
  };
}
