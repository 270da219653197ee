import type { ImapFlow, ListResponse, StatusObject } from "imapflow";
import { useByName } from "../../readers/mail/folders.ts";
import type { MailAccount } from "../../settings/accounts.ts";
import { SourceFault } from "../source.ts";

/** `other` is drafts, a view of other folders, someone else's folder, or one that holds no mail. */
export type FolderContents = "received" | "sent" | "binned" | "other";

export interface Folder {
  path: string;
  holds: FolderContents;
  /** The owner has left it out. */
  skipped: boolean;
  /** Only Gmail's All Mail has this: the labels whose mail is left out. */
  skipLabels?: string[];
  /** Where the server gave it with the list. */
  status?: StatusObject;
}

export interface Layout {
  all: Folder[];
  /** The sent folders come first, so that no ask is ever known without the owner's answer to it. */
  read: Folder[];
  bins: Folder[];
  /** Where most mail lands: the inbox, or Gmail's All Mail. */
  home: Folder;
}

type Listed = Pick<ListResponse, "path" | "name" | "parent" | "delimiter" | "flags" | "status">;

interface Server {
  isGmail: boolean;
  /** How the paths of shared folders, and of other people's, begin. */
  othersPrefixes: string[];
}

const USES: Record<string, FolderContents> = {
  "\\sent": "sent",
  "\\junk": "binned",
  "\\trash": "binned",
  "\\drafts": "other",
  "\\all": "other",
  "\\flagged": "other",
  "\\important": "other",
};
const NO_MAIL = /^(?:outbox|scheduled|templates|notes|sync issues|conversation history|rss (?:feeds|subscriptions))$/i;
/** Exchange lists these among the mail. Elsewhere "Tasks" is a folder like any other. */
const EXCHANGES_OWN = ["Calendar", "Contacts", "Tasks", "Journal"];

const same = (one: string, other: string) => one.normalize().toLowerCase() === other.normalize().toLowerCase();
const flagsOf = ({ flags }: Listed) => [...flags].map((flag) => flag.toLowerCase());
const isOnTop = ({ parent }: Listed) => parent.every((name) => /^(?:inbox|\[(?:gmail|google mail)\])$/i.test(name));

/** Whether a name in the settings is this folder's. */
export const isFolderCalled = ({ path }: Pick<Folder, "path">, name: string): boolean => same(path, name);

function ownUse(folder: Listed, isExchange: boolean): FolderContents {
  const [flagged] = flagsOf(folder).flatMap((flag) => USES[flag] ?? []);
  if (flagged) return flagged;
  const named = USES[useByName(folder.name).toLowerCase()];
  // Each mail program may have made its own. Deeper down, a "Sent" may be a colleague's or an archive's.
  if (!isOnTop(folder)) return named && named !== "sent" ? "other" : "received";
  const holdsNoMail = NO_MAIL.test(folder.name) || (isExchange && EXCHANGES_OWN.includes(folder.path));
  return named ?? (holdsNoMail ? "other" : "received");
}

/** What each folder holds, and which of them are read. */
export function layoutOf(listed: Listed[], account: MailAccount, { isGmail, othersPrefixes }: Server): Layout {
  const byPath = new Map(listed.map((folder) => [folder.path, folder]));
  const isExchange = byPath.has("Calendar") && byPath.has("Contacts");
  const uses = new Map(listed.map((folder) => [folder.path, ownUse(folder, isExchange)]));
  // On some servers every folder lies inside the inbox.
  const outerOf = ({ parent, delimiter }: Listed) =>
    parent.map((_, depth) => parent.slice(0, depth + 1).join(delimiter)).filter((path) => path !== "INBOX");

  function holdsOf(folder: Listed): FolderContents {
    if (account.sent && isFolderCalled(folder, account.sent)) return "sent";
    const isNamed = account.folders.some((name) => isFolderCalled(folder, name));
    if (othersPrefixes.some((prefix) => folder.path.startsWith(prefix))) return isNamed ? "received" : "other";
    const outer = outerOf(folder).map((path) => uses.get(path));
    const own = uses.get(folder.path) ?? "received";
    if (own === "binned" || outer.includes("binned")) return "binned";
    if (own === "sent" && !account.sent) return "sent";
    return (own === "other" || outer.includes("other")) && !isNamed ? "other" : "received";
  }
  const isSkipped = (folder: Listed) =>
    folder.path !== "INBOX" &&
    [folder.path, ...outerOf(folder)].some((path) => account.skip.some((name) => same(path, name)));

  const selectable = listed.filter((folder) => !flagsOf(folder).includes("\\noselect"));
  const all = selectable.map(
    (folder): Folder => ({
      path: folder.path,
      holds: holdsOf(folder),
      skipped: isSkipped(folder),
      status: folder.status,
    }),
  );
  if (account.sent && !all.some(({ holds }) => holds === "sent"))
    throw new SourceFault(`${account.host} has no folder "${account.sent}": check its name in imapUrl`, {
      needsOwner: true,
    });
  const holding = (what: FolderContents) => all.filter(({ holds, skipped }) => holds === what && !skipped);
  const bins = holding("binned");
  const allMail = isGmail && selectable.find((folder) => flagsOf(folder).includes("\\all"));
  if (allMail) {
    const skipLabels = all.filter(({ skipped }) => skipped).map(({ path }) => path);
    const home: Folder = { path: allMail.path, holds: "received", skipped: false, skipLabels };
    return { all, read: [home], bins, home };
  }
  const home: Folder = { path: "INBOX", holds: "received", skipped: false };
  const filed = holding("received").filter(({ path }) => path !== home.path);
  return { all, read: [...holding("sent"), home, ...filed], bins, home };
}

/** On Gmail, a mail's labels stand for its folder. */
export function placeOfMail({ path, holds, skipLabels }: Folder, labels = new Set<string>()) {
  if (skipLabels && ["\\Draft", ...skipLabels].some((label) => labels.has(label))) return "left out";
  if (skipLabels ? labels.has("\\Sent") : holds === "sent") return "sent";
  return (skipLabels ? labels.has("\\Inbox") : path === "INBOX") ? "inbox" : "filed";
}

export const STATUS = { uidNext: true, uidValidity: true };

/** One request, whose answer also says which folders have new mail, if the server can tell. */
export async function foldersOf(client: ImapFlow, account: MailAccount): Promise<Layout> {
  const isGmail = client.capabilities.has("X-GM-EXT-1");
  const listed = await client.list(client.capabilities.has("LIST-STATUS") && !isGmail ? { statusQuery: STATUS } : {});
  const { other, shared } = client.namespaces ?? {};
  const othersPrefixes = [...(other || []), ...(shared || [])].flatMap(({ prefix }) => prefix || []);
  return layoutOf(listed, account, { isGmail, othersPrefixes });
}
