import type { ImapFlow, SearchObject } from "imapflow";
import type { Finding } from "../../readers/finding.ts";
import { folderRole, LEFT_OUT_USES } from "../../readers/mail/folders.ts";
import { readMail } from "../../readers/mail/mail.ts";
import type { MailAccount } from "../../settings/accounts.ts";
import { SourceFault } from "../source.ts";
import { readableOf, WHOLE_MAIL_BYTES } from "./large-mail.ts";

const BATCH = { mails: 250, bytes: 8 * 1024 * 1024 };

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
      specialUse === "\\Sent" || (folderRole(path) === "sent" && parent.every((name) => name === "INBOX")),
  );
  const sent = account.sent ? [named(account.sent)] : usual.map(({ path }) => path);
  const isLeftOut = (path: string) =>
    listed.some((one) => one.path === path && LEFT_OUT_USES.includes(one.specialUse ?? ""));
  return [...new Set([...sent, ...account.folders.map(named).filter((path) => !isLeftOut(path))])].map((path) => ({
    path,
    sent: sent.includes(path),
  }));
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
function spamByFlags(flags: string[]): boolean | undefined {
  if (flags.some((flag) => /^\$?no[nt]junk$/i.test(flag))) return false;
  return flags.some((flag) => /^\$?(?:junk|phishing)$/i.test(flag)) || undefined;
}

/** Reads a batch of the open folder, in order. A draft, and a mail that is deleted or marked so, are passed over. */
export async function* mailsIn(
  client: ImapFlow,
  { path, sent }: Folder,
  uids: number[],
  { zone, now }: { zone: string; now: number },
): AsyncGenerator<{ uid: number; arrivedAt: number; findings: Finding[] }> {
  const wanted = { internalDate: true, flags: true, source: { maxLength: WHOLE_MAIL_BYTES } };
  const fetched = await client.fetchAll(uids.join(), wanted, { uid: true });
  for (const { uid, source, internalDate, flags: given = [] } of fetched.sort((a, b) => a.uid - b.uid)) {
    const flags = [...given];
    // Some programs leave \Draft on what they have sent.
    if (!source || flags.some((flag) => /^\\deleted$/i.test(flag) || (!sent && /^\\draft$/i.test(flag)))) continue;
    const raw = source.length < WHOLE_MAIL_BYTES ? source : ((await readableOf(client, uid)) ?? source);
    const arrivedAt = new Date(internalDate ?? now).getTime() || now;
    const envelope = `From - ${new Date(arrivedAt).toUTCString()}`;
    const place = `${path}, mail ${uid}`;
    const findings = await readMail(raw, { place, zone, envelope, sent, live: true, spam: spamByFlags(flags) });
    for (const finding of findings) {
      if (!("event" in finding)) continue;
      // A sender writes the From and Date lines. A mail from the future would wait unread until then.
      finding.event.at = Math.min(finding.event.at, now);
      if (finding.event.type === "message") finding.event.fromOwner = sent;
    }
    yield { uid, arrivedAt, findings };
  }
}
