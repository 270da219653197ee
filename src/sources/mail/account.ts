import { DAY, MINUTE } from "../../events/time.ts";
import type { ReadResult } from "../../readers/result.ts";
import type { MailAccount } from "../../settings/accounts.ts";
import { withServer } from "./connection.ts";
import { examine, mailsIn, nextBatch, uidsWhere } from "./fetching.ts";
import { type Folder, foldersOf, isFolderCalled } from "./folders.ts";
import type { MailNetwork } from "./network.ts";

interface Checked {
  inInbox: number;
  sentFolder: string | undefined;
  /** Every folder. Those that hold `received` or `sent` mail are read, unless they are `skipped`. */
  folders: Pick<Folder, "path" | "holds" | "skipped">[];
  /** The names in the account's `skip` and `folders` that no folder has, as after a renaming. */
  unknown: string[];
}

/** Logs in once, lists the folders and changes nothing. Throws a UsageError that says what is wrong and how to mend it. */
export const checkMail = (account: MailAccount, network: MailNetwork): Promise<Checked> =>
  withServer(account, network, AbortSignal.timeout(MINUTE), async (client) => {
    const { all } = await foldersOf(client, account);
    const isKnown = (name: string) =>
      all.some(
        (folder) =>
          isFolderCalled(folder, name) ||
          (folder.skipped && isFolderCalled({ path: folder.path.slice(0, name.length) }, name)),
      );
    return {
      inInbox: (await examine(client, "INBOX")).exists,
      sentFolder: all.find(({ holds, skipped }) => holds === "sent" && !skipped)?.path,
      folders: all.map(({ path, holds, skipped }) => ({ path, holds, skipped })),
      unknown: [...account.skip, ...account.folders].filter((name) => !isKnown(name)),
    };
  });

interface Recent {
  zone: string;
  now: number;
  days?: number;
  onProgress?(read: number, inAll: number): void;
}

/** The last two weeks of an account's mail, sent mail too, in no order. Throws as `checkMail` does. */
export function recentMail(account: MailAccount, network: MailNetwork, recent: Recent): Promise<ReadResult[]> {
  const { days = 14, onProgress, ...when } = recent;
  return withServer(account, network, AbortSignal.timeout(15 * MINUTE), async (client) => {
    const listed = [];
    for (const folder of (await foldersOf(client, account)).read) {
      // The listener tells the owner of a folder that will not open.
      const open = await examine(client, folder.path).catch(
        (error) => error.responseStatus !== "NO" && Promise.reject(error),
      );
      const uids = open && open.exists > 0 ? await uidsWhere(client, { since: new Date(when.now - days * DAY) }) : [];
      if (uids.length > 0) listed.push({ folder, uids });
    }
    const inAll = listed.reduce((sum, { uids }) => sum + uids.length, 0);
    const mails: ReadResult[][] = [];
    for (const { folder, uids } of listed) {
      await examine(client, folder.path);
      while (uids.length > 0) {
        const batch = uids.splice(0, (await nextBatch(client, uids)).length);
        for await (const { results } of mailsIn(client, folder, batch, when)) {
          mails.push(results);
          onProgress?.(mails.length, inAll);
        }
      }
    }
    return mails.flat();
  });
}
