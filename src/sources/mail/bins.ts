// What the owner has thrown away. Of mail in the trash or in junk, only the Message-ID is ever fetched.
import type { ImapFlow } from "imapflow";
import { DAY } from "../../events/time.ts";
import { idsIn } from "../../readers/mail/mail.ts";
import { spamByFlags, uidsWhere } from "./fetching.ts";

const AT_ONCE = 500;

export interface MailIdentity {
  id: string;
  arrivedAt: number;
  flags: string[];
}

export async function identitiesOf(client: ImapFlow, uids: number[]): Promise<MailIdentity[]> {
  const named: MailIdentity[] = [];
  const wanted = { headers: ["message-id"], internalDate: true, flags: true };
  for (let from = 0; from < uids.length; from += AT_ONCE) {
    const fetched = await client.fetchAll(uids.slice(from, from + AT_ONCE).join(), wanted, { uid: true });
    for (const { headers = "", internalDate = 0, flags = [] } of fetched) {
      const [id] = idsIn(String(headers).replace(/^[^:]*:/, ""));
      if (id) named.push({ id, arrivedAt: new Date(internalDate).getTime() || 0, flags: [...flags] });
    }
  }
  return named;
}

/**
 * Those of which the open folder holds no copy. A mail that came twice, once through a list, may have one copy put in
 * junk, and a stranger may give their spam another mail's id.
 */
export async function withNoCopyHere(client: ImapFlow, binned: MailIdentity[]): Promise<MailIdentity[]> {
  if (binned.length === 0) return [];
  const earliest = binned.reduce((least, { arrivedAt }) => Math.min(least, arrivedAt), Number.POSITIVE_INFINITY);
  const here = await identitiesOf(
    client,
    await uidsWhere(client, { since: new Date(earliest - 7 * DAY), deleted: false }),
  );
  const kept = new Set(here.filter(({ flags }) => !spamByFlags(flags)).map(({ id }) => id));
  return binned.filter(({ id }) => !kept.has(id));
}

/** The open folder's mails that a mail program has marked as spam, and not moved. */
export async function markedAsSpam(client: ImapFlow, since: Date): Promise<number[]> {
  const keywords = [...(client.mailbox ? client.mailbox.flags : [])].filter((flag) => spamByFlags([flag]));
  const uids = [];
  for (const keyword of keywords) uids.push(await uidsWhere(client, { keyword, since }));
  return [...new Set(uids.flat())];
}
