import type { ImapFlow, SearchObject } from "imapflow";
import type { Finding } from "../../readers/finding.ts";
import { isSentFolder } from "../../readers/mail/folders.ts";
import { readMail } from "../../readers/mail/mail.ts";
import type { MailAccount } from "../../settings/accounts.ts";
import { SourceFault } from "../source.ts";

// A mail's words come before its attachments, which are not read.
const READ_OF_A_MAIL_BYTES = 2 * 1024 * 1024;

export interface Folder {
  path: string;
  sent: boolean;
}

/** The sent folders come first, so that no ask is ever known without the owner's answer to it. */
export async function foldersOf(client: ImapFlow, account: MailAccount): Promise<Folder[]> {
  const listed = (await client.list()).filter(({ flags }) => !flags.has("\\Noselect") && !flags.has("\\NonExistent"));
  const named = (name: string): string => {
    const found = listed.find(({ path }) => path.toLowerCase() === name.toLowerCase());
    if (found) return found.path;
    throw new SourceFault(`${account.host} has no folder "${name}": check its name in imapUrl`, { needsOwner: true });
  };
  // Each mail program may have made its own. Deeper down, a "Sent" may be a colleague's or an archive's.
  const usual = listed.filter(
    ({ path, specialUse, parent }) =>
      specialUse === "\\Sent" || (isSentFolder(path) && parent.every((name) => name === "INBOX")),
  );
  const sent = account.sent ? [named(account.sent)] : usual.map(({ path }) => path);
  return [...new Set([...sent, ...account.folders.map(named)])].map((path) => ({ path, sent: sent.includes(path) }));
}

/** Read-only, so that the server itself keeps every flag as it is, \Recent too. */
export const examine = (client: ImapFlow, { path }: Pick<Folder, "path">) =>
  client.mailboxOpen(path, { readOnly: true });

/** In rising order. */
export async function uidsWhere(client: ImapFlow, query: SearchObject): Promise<number[]> {
  const uids = await client.search(query, { uid: true });
  if (!Array.isArray(uids)) throw new SourceFault("the server refused a search, or cut the connection");
  return uids.sort((a, b) => a - b);
}

/** As many of the first mails as fit in so many bytes, and one at least. */
export async function fitting(client: ImapFlow, uids: number[], bytes: number): Promise<number[]> {
  const listed = await client.fetchAll(uids.join(), { size: true }, { uid: true });
  const sizes = new Map(listed.map(({ uid, size = 0 }) => [uid, Math.min(size, READ_OF_A_MAIL_BYTES)]));
  let total = 0;
  return uids.filter((uid, index) => {
    total += sizes.get(uid) ?? 0;
    return index === 0 || total <= bytes;
  });
}

/** Reads mails of the open folder, one at a time. One that was deleted meanwhile is passed over. */
export async function* mailsIn(
  client: ImapFlow,
  { path, sent }: Folder,
  uids: number[],
  { zone, now }: { zone: string; now: number },
): AsyncGenerator<{ uid: number; arrivedAt: number; findings: Finding[] }> {
  const wanted = { internalDate: true, source: { maxLength: READ_OF_A_MAIL_BYTES } };
  for await (const { uid, source, internalDate } of client.fetch(uids.join(), wanted, { uid: true })) {
    if (!source) continue;
    const arrivedAt = new Date(internalDate ?? now).getTime() || now;
    const envelope = `From - ${new Date(arrivedAt).toUTCString()}`;
    const findings = await readMail(source, { place: `${path}, mail ${uid}`, zone, envelope, sent, live: true });
    for (const finding of findings) {
      if (!("event" in finding)) continue;
      // A sender writes the From and Date lines. A mail from the future would wait unread until then.
      finding.event.at = Math.min(finding.event.at, now);
      if (finding.event.type === "message") finding.event.fromOwner = sent;
    }
    yield { uid, arrivedAt, findings };
  }
}
