import { specialUse } from "imapflow/lib/special-use.js";
import { decodeWords } from "postal-mime";

/** What a folder or a label makes of the mail in it. */
type Role = "sent" | "left out" | undefined;

const LEFT_OUT_USES = ["\\Drafts", "\\Junk", "\\Trash"];

/** Gmail's labels, where they differ from the folders of mail programs. */
const ALSO_SENT = /^(?:enviado|inviato|envoyé)$/i;
const ALSO_DRAFT = /^(?:draft|entwurf|brouillon|borrador|rascunho|bozza)$/i;

/** The IMAP library knows these folders' names in about a hundred languages. */
export function useByName(name: string): string {
  if (ALSO_SENT.test(name)) return "\\Sent";
  return ALSO_DRAFT.test(name) ? "\\Drafts" : (specialUse(false, { name, flags: new Set() }).flag ?? "");
}

function roleOf(name: string): Role {
  const use = useByName(name);
  if (use === "\\Sent") return "sent";
  return LEFT_OUT_USES.includes(use) ? "left out" : undefined;
}

/**
 * The role of the folder that a path ends in: Sent, .Sent, INBOX.Sent, Sent.mbox or Apple Mail's Sent.mbox/mbox.
 * A folder inside the trash is trash, where the path shows that the outer one is a mail folder too.
 */
export function folderRole(path: string): Role {
  const parts = path.replace(/(?<=\.mbox)[\\/]mbox$/i, "").split(/[\\/]/);
  const bare = (part: string) => part.replace(/\.(?:mbox|sbd)$/i, "");
  const name = bare(parts.at(-1) ?? "");
  const outer = parts.filter((part) => part !== bare(part)).map(bare);
  const own = /^(?:INBOX)?\./.test(name) ? name.split(".") : [name];
  if ([...outer, ...own].some((folder) => roleOf(folder) === "left out")) return "left out";
  return roleOf(name.split(".").at(-1) ?? "") === "sent" ? "sent" : undefined;
}

/** A Maildir's D flag marks a draft, and its T flag a mail that was trashed. */
export const isFlaggedOut = (path: string): boolean => /[:;!]2,[A-Z]*[DT][A-Za-z]*$/.test(path);

const PROMOTIONS = /^(?:cat[eé]gor|kategor)\S*[\s_:]+(?:promo|werbung|reclame|aanbiedingen)|^category_promo/i;
const THUNDERBIRD = { expunged: 0x8, deletedOnServer: 0x200000 };

/** What the program that saved a mail wrote in its headers: Gmail Takeout, Thunderbird, Mutt or Outlook. */
export function savedState(headers: Map<string, string>): { role: Role; bulk: boolean } {
  const given = headers.get("x-gmail-labels");
  const labels = given
    ? decodeWords(given)
        .split(",", 100)
        .map((label) => label.replace(/^[\s"]+|"/g, "").trim())
    : [];
  const roles = labels.map(roleOf);
  const has = (key: string, bit: number) => (Number.parseInt(headers.get(key) ?? "", 16) & bit) !== 0;
  const isOut =
    roles.includes("left out") ||
    has("x-mozilla-status", THUNDERBIRD.expunged) ||
    has("x-mozilla-status2", THUNDERBIRD.deletedOnServer) ||
    /^[AF]*[DT][AFDT]*$/.test(headers.get("x-status") ?? "") ||
    headers.get("x-unsent") === "1";
  return { role: isOut ? "left out" : roles.find(Boolean), bulk: labels.some((label) => PROMOTIONS.test(label)) };
}
