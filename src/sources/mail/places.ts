// Where each folder has been read to, and which of them a poll opens.
import type { ImapFlow } from "imapflow";
import { MINUTE } from "../../events/time.ts";
import { examine, uidsWhere } from "./fetching.ts";
import { type Folder, type Layout, STATUS } from "./folders.ts";

/** Where the list tells nothing, each folder costs a request: so many busy ones a poll, and so many more in turn. */
const ASKED = { bins: 4, busy: 15, inTurn: 25 };
// After a longer pause every folder is asked after, so that all is known before anything is told.
const PAUSE_MS = 10 * MINUTE;

/** UIDs mean something only under one `validity`. */
export interface FolderCursor {
  validity: string;
  /** The first UID of mail that is new. */
  next: number;
  /** The UIDs that were there already, while any are unread, and about how many are. */
  before?: { from: number; to: number; left?: number };
  /** When its newest mail arrived. */
  busyAt?: number;
}

export interface Cursor {
  places: Record<string, FolderCursor>;
  /** The last poll that left nothing unread. There is none during the first sync. */
  caughtUpAt?: number;
  /** How far the quiet folders have had their turn. */
  turn?: number;
  /** The folders that the server would not open. */
  shut?: string[];
  /** The inbox's mails that are marked as spam where they lie. */
  marked?: number[];
}

export const placeIn = ({ places }: Pick<Cursor, "places">, path: string): FolderCursor | undefined =>
  Object.hasOwn(places, path) ? places[path] : undefined;

/** The folders to ask after in this poll, besides those of which the list has told. */
export function whoseTurn({ read, bins }: Layout, cursor: Cursor, now: number): { asked: Set<Folder>; turn: number } {
  const { caughtUpAt = now, turn = 0 } = cursor;
  if (Math.abs(now - caughtUpAt) > PAUSE_MS) return { asked: new Set([...read, ...bins]), turn };
  const busyAt = ({ path }: Folder) => placeIn(cursor, path)?.busyAt ?? 0;
  const busy = read.filter(busyAt).sort((a, b) => busyAt(b) - busyAt(a));
  const sent = read.filter(({ holds }) => holds === "sent");
  const all = [...read, ...bins];
  const from = turn % all.length;
  const inTurn = [...all, ...all].slice(from, from + ASKED.inTurn);
  const asked = new Set([...sent, ...bins.slice(0, ASKED.bins), ...busy.slice(0, ASKED.busy), ...inTurn]);
  return { asked, turn: (from + ASKED.inTurn) % all.length };
}

/** A folder that gives no status is opened, to find out. */
export async function hasChanged(
  client: ImapFlow,
  folder: Folder,
  place: FolderCursor,
  mayAsk: boolean,
): Promise<boolean> {
  if (!folder.status && !mayAsk) return false;
  const status = folder.status ?? (await client.status(folder.path, STATUS).catch(() => undefined));
  return !status || String(status.uidValidity) !== place.validity || status.uidNext !== place.next;
}

/** Opens a folder, and gives the UID that its next mail will have. */
export async function openFolder(client: ImapFlow, path: string): Promise<{ validity: string; next: number }> {
  const { uidValidity, uidNext, exists } = await examine(client, path);
  const next = uidNext || (exists === 0 ? 0 : ((await uidsWhere(client, { all: true })).at(-1) ?? 0)) + 1;
  return { validity: String(uidValidity), next };
}

/** The open folder's UIDs in a range, of mail that arrived since a day. */
export async function uidsBetween(client: ImapFlow, from: number, to: number, since: Date): Promise<number[]> {
  if (to < from || (client.mailbox && client.mailbox.exists === 0)) return [];
  return uidsWhere(client, { uid: `${from}:${to}`, since });
}
