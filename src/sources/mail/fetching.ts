import { setImmediate } from "node:timers/promises";
import type { ImapFlow, SearchObject } from "imapflow";
import { readMail } from "../../readers/mail/mail.ts";
import type { ReadResult } from "../../readers/result.ts";
import { SourceFault } from "../source.ts";
import { type Folder, placeOfMail } from "./folders.ts";
import { readableOf, WHOLE_MAIL_BYTES } from "./large-mail.ts";

export const BATCH = { mails: 250, bytes: 8 * 1024 * 1024 };

/** Read-only, so that the server itself keeps every flag as it is, \Recent too. */
export const examine = (client: ImapFlow, path: string) => client.mailboxOpen(path, { readOnly: true });

/** In rising order. */
export async function uidsWhere(client: ImapFlow, query: SearchObject): Promise<number[]> {
  const uids = await client.search(query, { uid: true });
  if (!Array.isArray(uids)) throw new SourceFault("the server refused a search, or cut the connection");
  return uids.sort((a, b) => a - b);
}

/** As many of the first mails as fit in one batch, and one at least. */
export async function nextBatch(client: ImapFlow, uids: number[]): Promise<number[]> {
  const first = uids.slice(0, BATCH.mails);
  const listed = await client.fetchAll(first.join(), { size: true }, { uid: true });
  const sizes = new Map(listed.map(({ uid, size = 0 }) => [uid, Math.min(size, WHOLE_MAIL_BYTES)]));
  let total = 0;
  return first.filter((uid, index) => {
    total += sizes.get(uid) ?? 0;
    return index === 0 || total <= BATCH.bytes;
  });
}

/** The keywords by which a server, or the owner's mail program, marks spam and takes that back. */
export function spamByFlags(flags: string[]): boolean | undefined {
  if (flags.some((flag) => /^\$?no[nt]junk$/i.test(flag))) return false;
  return flags.some((flag) => /^\$?(?:junk|phishing)$/i.test(flag)) || undefined;
}

/** A server writes these lines into all that it is handed, so a stranger cannot leave them out. */
const wasDelivered = (raw: Buffer): boolean =>
  /^(?:received|return-path|delivered-to):/im.test(
    raw
      .toString("latin1")
      .split(/\r?\n\r?\n/, 1)
      .join(),
  );

/** Reads a batch of the open folder, in order. A draft, and a mail that is deleted or marked so, are passed over. */
export async function* mailsIn(
  client: ImapFlow,
  folder: Folder,
  uids: number[],
  { zone, now }: { zone: string; now: number },
): AsyncGenerator<{ uid: number; arrivedAt: number; results: ReadResult[] }> {
  const wanted = { internalDate: true, flags: true, labels: true, source: { maxLength: WHOLE_MAIL_BYTES } };
  const fetched = await client.fetchAll(uids.join(), wanted, { uid: true });
  for (const { uid, source, internalDate, labels, flags: given = [] } of fetched.sort((a, b) => a.uid - b.uid)) {
    const flags = [...given];
    const lies = placeOfMail(folder, labels);
    const sent = lies === "sent";
    if (lies === "left out") continue;
    // Some programs leave \Draft on what they have sent.
    if (!source || flags.some((flag) => /^\\deleted$/i.test(flag) || (!sent && /^\\draft$/i.test(flag)))) continue;
    const raw = source.length < WHOLE_MAIL_BYTES ? source : ((await readableOf(client, uid)) ?? source);
    const arrivedAt = new Date(internalDate ?? now).getTime() || now;
    const envelope = `From - ${new Date(arrivedAt).toUTCString()}`;
    const place = `${folder.path}, mail ${uid}`;
    // Parsing waits for nothing, so a whole batch would keep every push and request in the process waiting.
    await setImmediate();
    const results = await readMail(raw, { place, zone, envelope, sent, live: true, spam: spamByFlags(flags) });
    // The owner may have filed a mail of their own, and only then is its From line believed.
    const fromOwner = lies === "filed" && !wasDelivered(source) ? undefined : sent;
    for (const result of results) {
      if (!("event" in result)) continue;
      // A sender writes the From and Date lines. A mail from the future would wait unread until then.
      result.event.at = Math.min(result.event.at, now);
      if (result.event.type === "message") result.event.fromOwner = fromOwner;
    }
    yield { uid, arrivedAt, results };
  }
}
