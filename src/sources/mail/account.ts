import { DAY, MINUTE } from "../../events/time.ts";
import type { Finding } from "../../readers/finding.ts";
import type { MailAccount } from "../../settings/accounts.ts";
import { withServer } from "./connection.ts";
import { examine, foldersOf, mailsIn, nextBatch, uidsWhere } from "./folders.ts";

/** Logs in once and changes nothing. Throws a UsageError that says what is wrong and how to mend it. */
export const checkMail = (account: MailAccount): Promise<{ inInbox: number; sentFolder: string | undefined }> =>
  withServer(account, AbortSignal.timeout(MINUTE), async (client) => ({
    sentFolder: (await foldersOf(client, account)).find(({ sent }) => sent)?.path,
    inInbox: (await examine(client, { path: "INBOX" })).exists,
  }));

interface Recent {
  zone: string;
  now: number;
  days?: number;
  onProgress?(read: number, inAll: number): void;
}

/** The last two weeks of an account's mail, sent mail too, in no order. Throws as `checkMail` does. */
export function recentMail(account: MailAccount, { days = 14, onProgress, ...when }: Recent): Promise<Finding[]> {
  return withServer(account, AbortSignal.timeout(15 * MINUTE), async (client) => {
    const listed = [];
    for (const folder of await foldersOf(client, account)) {
      await examine(client, folder);
      listed.push({ folder, uids: await uidsWhere(client, { since: new Date(when.now - days * DAY) }) });
    }
    const inAll = listed.reduce((sum, { uids }) => sum + uids.length, 0);
    const mails: Finding[][] = [];
    for (const { folder, uids } of listed) {
      await examine(client, folder);
      while (uids.length > 0) {
        const batch = uids.splice(0, (await nextBatch(client, uids)).length);
        for await (const { findings } of mailsIn(client, folder, batch, when)) {
          mails.push(findings);
          onProgress?.(mails.length, inAll);
        }
      }
    }
    return mails.flat();
  });
}
