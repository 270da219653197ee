// A reply that the model wrote for the owner. Insula never sends one, and the model has no say in whom it is to.

import { UsageError } from "../../events/errors.ts";
import type { Noticing } from "../../noticing/noticing.ts";
import { type Cited, nameAt } from "../../noticing/wording.ts";
import type { StoredMessage } from "../../store/heard/messages.ts";
import { savePage, storedPage } from "../../store/mind/pages.ts";
import { noticingRecord } from "../../store/noticed/noticings.ts";
import { citedBy } from "../../store/noticed/worded.ts";
import type { Store } from "../../store/store.ts";
import type { StoreContext } from "../moment.ts";
import { cleaned } from "../quoting.ts";

export interface Draft {
  text: string;
  /** Opens it in a mail program. Null for a chat. */
  mailto: string | null;
}

/** The newest message in which a person asks for it. */
function askingMessage({ kind, place }: Noticing, cited: readonly Cited[]): StoredMessage | undefined {
  const asks = (one: Cited): one is StoredMessage =>
    one?.type === "message" && !one.fromOwner && !one.bulk && one.from === place.person;
  return kind === "waiting" || kind === "deadline" ? cited.findLast(asks) : undefined;
}

// The round trip mends half a character, on which the encoding would throw.
const encoded = (text: string) => encodeURIComponent(Buffer.from(text).toString());
const asHeader = (text: string) => encoded(text.replace(/[\s\p{Cc}]+/gu, " "));

/** RFC 6068. Each part is the sender's or the model's text, and can add no recipient or header. */
function mailtoFor({ source, from, subject = "", id }: StoredMessage, text: string): string | null {
  if (source !== "mail" || !/^[^\s@,;<>]+@[^\s@,;<>]+$/.test(from)) return null;
  const fields = [
    `subject=${asHeader(/^re:/i.test(subject) ? subject : `Re: ${subject}`)}`,
    ...(id.includes("@") ? [`in-reply-to=${asHeader(`<${id}>`)}`] : []),
    `body=${encoded(text.replace(/\r?\n/g, "\r\n"))}`,
  ];
  return `mailto:${from.split("@").map(encoded).join("@")}?${fields.join("&")}`;
}

export async function draftFor(store: Store, noticing: Noticing, cited: readonly Cited[]): Promise<Draft | null> {
  const asking = askingMessage(noticing, cited);
  const page = asking && (await storedPage(store, "draft", noticing.id));
  return asking && page ? { text: page.text, mailto: mailtoFor(asking, page.text) } : null;
}

/** It takes the place of any earlier one. Gives the name of whom it is to. */
export async function keepDraft({ store, now }: StoreContext, id: string, text: string): Promise<string> {
  const record = await noticingRecord(store, id);
  if (!record?.isOpenAt(now)) throw new UsageError("No loose end of that id is open.");
  if (!askingMessage(record.noticing, await citedBy(store, record.noticing)))
    throw new UsageError("Nobody is waiting for a reply to that one.");
  await savePage(store, { kind: "draft", name: id, text: cleaned(text), at: now, private: true });
  return nameAt(record.noticing.place);
}
