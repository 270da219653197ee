import type { ImapFlow } from "imapflow";
import { SECOND } from "../../events/time.ts";
import { identitiesOf, type MailIdentity, markedAsSpam, withNoCopyHere } from "./bins.ts";
import { spamByFlags } from "./fetching.ts";
import type { Folder, Layout } from "./folders.ts";
import { type Cursor, type FolderCursor, hasChanged, openFolder, placeIn, uidsBetween, whoseTurn } from "./places.ts";

// Hundreds of new folders on a slow server take several polls, each well within its limit.
const SURVEY_MS = 45 * SECOND;
const MOST_BINNED = 2000;

export interface UnreadUids {
  folder: Folder;
  place: FolderCursor;
  uids: number[];
  /** Where the place stands once they are all read. */
  next: number;
}

/** Finds what is new in each folder, and begins afresh one that is new or has been renumbered. Reads no mail. */
export async function survey(client: ImapFlow, layout: Layout, cursor: Cursor, since: Date, now: number) {
  const { read, bins, home } = layout;
  const { asked, turn } = whoseTurn(layout, cursor, now);
  const enough = AbortSignal.timeout(SURVEY_MS);
  const places = new Map<string, FolderCursor>();
  const unread: UnreadUids[] = [];
  const shut: string[] = [];
  let binned: MailIdentity[] = [];
  let filed: MailIdentity[] = [];
  let marked = cursor.marked;
  let unseen = 0;

  async function lookInBin({ path }: Folder, known?: FolderCursor) {
    const { validity, next } = await openFolder(client, path);
    // What was thrown away before the first sync has opened nothing.
    const from = known?.validity === validity ? known.next : cursor.caughtUpAt === undefined ? next : 1;
    const uids = await uidsBetween(client, from, next - 1, since);
    binned = binned.concat(await identitiesOf(client, uids.slice(0, MOST_BINNED)));
    places.set(path, { validity, next: uids[MOST_BINNED] ?? next });
  }

  async function lookIn(folder: Folder, known?: FolderCursor) {
    const { validity, next } = await openFolder(client, folder.path);
    let place = known;
    if (place?.validity !== validity) {
      const left = (await uidsBetween(client, 1, next - 1, since)).length;
      place = { validity, next, before: left > 0 ? { from: 1, to: next - 1, left } : undefined };
      places.set(folder.path, place);
    }
    const uids = await uidsBetween(client, place.next, next - 1, since);
    if (uids.length > 0) unread.push({ folder, place, uids, next });
    else place.next = next;
    if (folder !== home) return;
    const [before, spam] = [new Set(marked), new Set(await markedAsSpam(client, since))];
    const changed = await identitiesOf(
      client,
      [...before, ...spam].filter((uid) => before.has(uid) !== spam.has(uid)),
    );
    binned = (await withNoCopyHere(client, binned)).concat(changed.filter(({ flags }) => spamByFlags(flags)));
    filed = changed.filter(({ flags }) => !spamByFlags(flags));
    marked = [...spam];
  }

  // The bins come first: a mail that is then seen elsewhere has been taken out again.
  for (const folder of [...bins, ...read]) {
    const { path, holds } = folder;
    const known = structuredClone(placeIn(cursor, path));
    if (known) places.set(path, known);
    const isMain = folder === home || holds === "sent";
    if (enough.aborted && !isMain) {
      if (!known) unseen += 1;
      continue;
    }
    if (known && folder !== home && !(await hasChanged(client, folder, known, asked.has(folder)))) continue;
    try {
      await (holds === "binned" ? lookInBin(folder, known) : lookIn(folder, known));
    } catch (error) {
      // One folder that has just gone, or is not the owner's to open, must not deafen Insula to the rest.
      if (isMain || Object(error).responseStatus !== "NO") throw error;
      shut.push(path);
    }
  }
  const ids = (mails: MailIdentity[]) => mails.map(({ id }) => id);
  return { places, unread, unseen, shut, turn, marked, moved: { binned: ids(binned), filed: ids(filed) } };
}
