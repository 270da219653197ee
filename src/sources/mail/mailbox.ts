import type { ImapFlow } from "imapflow";
import type { Event } from "../../events/event.ts";
import { stableId } from "../../events/stable-id.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../events/time.ts";
import { dateAndTime } from "../../events/time-in-words.ts";
import type { Listener } from "../../mind/listening/listener.ts";
import type { MailAccount } from "../../settings/accounts.ts";
import type { Route } from "../../wire/http.ts";
import { eventsIn, failed, loginMark, QUICK_RETRIES_MS, type Reach } from "../source.ts";
import { withServer } from "./connection.ts";
import { examine, type Folder, foldersOf, mailsIn, nextBatch, uidsWhere } from "./folders.ts";
import { idleLines } from "./idle.ts";

// Large mails and slow PDFs end a batch early, so that it is stored well within the limit of a poll.
const BATCH_MS = 30 * SECOND;
// A mail that turns up this long after it reached the server was moved back from an archive.
const MOVED_BACK_AFTER_MS = 7 * DAY;

/** Where a folder has been read to. UIDs mean something only under one `validity`. */
interface Place {
  validity: string;
  /** The first UID of mail that is new. */
  next: number;
  /** The UIDs that were there already, while any are unread. */
  before?: { from: number; to: number };
}

interface Cursor {
  places: Record<string, Place>;
  /** The last poll that left nothing unread. There is none during the first sync. */
  caughtUpAt?: number;
}

interface Unread {
  folder: Folder;
  place: Place;
  uids: number[];
  isNew: boolean;
}

/** Opens each folder, and begins afresh one that is new or has been renumbered. */
async function survey(client: ImapFlow, folders: Folder[], known: Cursor["places"], since: Date) {
  const places: Cursor["places"] = {};
  const unread: Unread[] = [];
  for (const folder of folders) {
    const { uidValidity, uidNext, exists } = await examine(client, folder);
    const validity = String(uidValidity);
    // "5:*" also matches the last mail when that is below 5.
    const from = async (first: number, query: object) =>
      exists === 0 ? [] : (await uidsWhere(client, query)).filter((uid) => uid >= first);
    let place = structuredClone(known[folder.path]);
    if (place?.validity !== validity) {
      const next = uidNext || ((await from(1, { all: true })).at(-1) ?? 0) + 1;
      place = { validity, next, before: { from: 1, to: next - 1 } };
    }
    const { next, before } = place;
    const old = before ? await from(before.from, { uid: `${before.from}:${before.to || 1}`, since }) : [];
    const stillOld = old.filter((uid) => uid < next);
    places[folder.path] = place;
    if (stillOld.length === 0) place.before = undefined;
    unread.push(
      { folder, place, uids: await from(next, { uid: `${next}:*` }), isNew: true },
      { folder, place, uids: stillOld, isNew: false },
    );
  }
  return { places, unread: unread.filter(({ uids }) => uids.length > 0).sort((a, b) => +b.isNew - +a.isNew) };
}

/** What the owner should hear of a mail that gave these events. */
function faultIn([message]: Event[]): string | false {
  if (message?.type !== "message") return "that cannot be parsed";
  const matters = !message.fromOwner && !message.spam && !message.dmarcFailed;
  return matters && !!message.unread && `whose text was not read, because ${message.unread}`;
}

async function readBatch(client: ImapFlow, folders: Folder[], cursor: Cursor, { zone, keepDays }: Reach, now: number) {
  const { caughtUpAt } = cursor;
  const { places, unread } = await survey(client, folders, cursor.places, new Date(now - keepDays * DAY));
  const events: Event[] = [];
  const earlier: Event[] = [];
  const unreadable: string[] = [];
  const enough = AbortSignal.timeout(BATCH_MS);
  let remaining = unread.reduce((sum, { uids }) => sum + uids.length, 0);
  for (const { folder, place, uids, isNew } of unread) {
    if (String((await examine(client, folder)).uidValidity) !== place.validity) break;
    let batch = await nextBatch(client, uids);
    // After a renumbering, what came since the last poll is still news. The store drops what it has already.
    const newFrom = isNew ? (caughtUpAt ?? now) - MOVED_BACK_AFTER_MS : (caughtUpAt ?? Infinity) - HOUR;
    for await (const { uid, arrivedAt, findings } of mailsIn(client, folder, batch, { zone, now })) {
      const read = eventsIn(findings);
      (arrivedAt >= newFrom ? events : earlier).push(...read);
      const fault = arrivedAt >= newFrom && faultIn(read);
      if (fault) unreadable.push(`${folder.path} holds a mail from ${dateAndTime(arrivedAt, zone)} ${fault}.`);
      if (!enough.aborted) continue;
      batch = batch.filter((one) => one <= uid);
      break;
    }
    const next = Math.max(...batch) + 1;
    if (isNew) place.next = next;
    else if (place.before) place.before.from = next;
    remaining -= batch.length;
    if (batch.length < uids.length || enough.aborted) break;
  }
  const others = unreadable.length > 1 ? ` So it is with ${unreadable.length - 1} more.` : "";
  const problem = unreadable[0] && `${unreadable[0]}${others} Look in your mail program.`;
  return { events, earlier, remaining, problem, cursor: { places, caughtUpAt: remaining > 0 ? caughtUpAt : now } };
}

/** An account's inbox and sent folder. Each poll is one login, and leaves no connection behind. */
export function mailbox(given: MailAccount, reach: Reach, route?: Route): Listener {
  const { host, port, user, password, ...how } = given;
  const account = { ...given, route };
  let holdLines: ReturnType<typeof idleLines> | undefined;
  return {
    name: `mailbox ${user.includes("@") ? user : `${user} at ${host}`}`,
    fingerprint: stableId(host, port, user),
    login: loginMark(JSON.stringify([password, how])),
    gives: "mail",
    everyMs: MINUTE,
    retriesMs: QUICK_RETRIES_MS,
    limitMs: 3 * MINUTE,
    watch(prompt, signal) {
      holdLines = idleLines(account, prompt, signal);
    },
    async poll({ cursor = { places: {} }, now, signal }) {
      try {
        const { folders, batch } = await withServer(account, signal, async (client) => {
          const folders = await foldersOf(client, account);
          return { folders, batch: await readBatch(client, folders, cursor as Cursor, reach, now) };
        });
        if (batch.remaining === 0) holdLines?.(folders, now);
        return { status: "heard", ...batch };
      } catch (error) {
        return failed(error);
      }
    },
  };
}
