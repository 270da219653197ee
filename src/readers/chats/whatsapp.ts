import { LIMITS } from "../../events/limits.ts";
import { stableId } from "../../events/stable-id.ts";
import { HOUR, wallTime } from "../../events/time.ts";
import { type InputFile, linesOf } from "../input.ts";
import { foundMessage, type ReadOptions, type ReadResult } from "../result.ts";
import { instantWritten } from "../written-time.ts";
import { dateOrderIn, dateOrderOf, writtenIn } from "./date-order.ts";
import { idMaker } from "./repeats.ts";
import { type Stamp, stampedLine } from "./whatsapp-stamp.ts";

interface Entry {
  line: number;
  stamp: Stamp;
  /** None for Android's system lines. iOS signs them with the chat's name, or with whoever acted. */
  author?: string;
  text: string;
}

/** iOS opens all that the app wrote itself with this mark: notices, but also "image omitted". */
const APP_MARK = "\u200E";
const DIRECTION_MARKS = /[\u200E\u200F\u202A-\u202E\u2066-\u2069\uFEFF]/g;

const ENCRYPTION_NOTICE = /end-to-end|ende-zu-ende|extremo a extremo|bout en bout|ponta a ponta|сквозн/i;
const GROUP_NOTICE =
  /\b(?:created (?:this |the )?group|to this group|added|removed|joined using|changed (?:the subject|the group|this group)|(?:now|no longer) an admin)\b|\bleft$|gruppe.{0,80}erstellt|hinzugefügt|cre(?:ó|aste) el grupo|añadió|créé le groupe|a ajouté|criou o grupo|adicionou/i;
const CHAT_NOTICE =
  /security code|changed (?:their|his|her) phone number|disappearing messages|is a contact|pinned a message|(?:un)?blocked this contact/i;
const NOTICE_WITH_COLON = /\b(?:changed the|created group)\b|^[^"“„«]*["“„«][^"”“»]*$/;
const GROUP_NAME = /(?:created group|(?:subject|group name).* to) ["“](.+)["”]$/;
const TITLE_IN_PATH =
  /(?:WhatsApp[ -]Chat (?:with|mit|met|-)|Chat de WhatsApp con|Discussion WhatsApp avec|Conversa do WhatsApp com|Chat WhatsApp con) ([^/\\]+?)(?: ?\(\d+\))?(?:\.txt|\.zip|[/\\])/;

const EDITED =
  /<[^<>\n]{0,40}(?:was edited|wurde bearbeitet|editó|editad[oa]|été modifié|modificato|is bewerkt)[^<>\n]{0,20}>$/i;
const DELETED = new RegExp(
  "^(?:this message was deleted(?: by admin.*)?|you deleted this message(?: as admin)?|diese nachricht wurde gelöscht|" +
    "(?:du hast|sie haben) diese nachricht gelöscht|se eliminó este mensaje|este mensaje fue eliminado|" +
    "(?:eliminaste|has eliminado) este mensaje|ce message a été supprimé|vous avez supprimé ce message|" +
    "(?:es[st]a mensagem foi|mensagem) (?:apagada|eliminada)|(?:você )?(?:apagou|eliminou) es[st]a mensagem|" +
    "questo messaggio è stato eliminato|hai eliminato questo messaggio|dit bericht is verwijderd|" +
    "(?:je|u) hebt dit bericht verwijderd)\\.?$",
  "i",
);

const plain = (text: string): string => text.replace(DIRECTION_MARKS, "").normalize().trim();

function entryFrom(line: number, stamp: Stamp, rest: string): Entry {
  const opening = rest.slice(0, 120);
  const colon = /[:：](?:\s|$)/.exec(opening) ?? /[:：](?!\/|\d)/.exec(opening);
  const author = colon && plain(rest.slice(0, colon.index)).replace(/^~\s/, "").replace(/\s/g, " ");
  if (!colon || !author || NOTICE_WITH_COLON.test(author)) return { line, stamp, text: rest };
  return { line, stamp, author, text: rest.slice(colon.index + colon[0].length) };
}

async function entriesIn(input: InputFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  let number = 0;
  for await (const line of linesOf(input, LIMITS.textBytes)) {
    number += 1;
    const stamped = stampedLine(line);
    const last = entries.at(-1);
    // A stamp in the other style was pasted into a message.
    if (stamped && (!last || last.stamp.bracketed === stamped.stamp.bracketed)) {
      entries.push(entryFrom(number, stamped.stamp, stamped.rest));
    } else if (last && last.text.length <= LIMITS.textBytes) {
      last.text += `\n${line}`;
    }
  }
  return entries;
}

function isNotice({ author, text }: Entry, index: number): boolean {
  if (author === undefined) return true;
  if (text.length > 400) return false;
  if (index === 0 && ENCRYPTION_NOTICE.test(text)) return true;
  return text.startsWith(APP_MARK) && [ENCRYPTION_NOTICE, GROUP_NOTICE, CHAT_NOTICE].some((sign) => sign.test(text));
}

/** What the lines say of the chat as a whole. */
function chatOf(entries: Entry[], path: string) {
  const notices = entries.filter(isNotice).map(({ text }) => plain(text.slice(0, 400)));
  const [first] = entries;
  const iosTitle = first && isNotice(first, 0) ? first.author : undefined;
  // A group's name signs notices in every language, and never a message.
  const titleSpeaks = entries.some(
    ({ author, text }, index) => index > 0 && author === iosTitle && !text.startsWith(APP_MARK),
  );
  const messages = entries.filter(
    (entry, index) => !isNotice(entry, index) && (titleSpeaks || entry.author !== iosTitle),
  );
  const people = [...new Set(messages.map(({ author = "" }) => author))].sort();
  const title = iosTitle ?? TITLE_IN_PATH.exec(path)?.[1];
  const group = new Set([...people, iosTitle ?? []].flat()).size > 2 || notices.some((text) => GROUP_NOTICE.test(text));
  const named = notices.map((text) => GROUP_NAME.exec(text)?.[1]).findLast(Boolean);
  return { messages, people, group, name: title ?? named };
}

/** In the hour that the clocks repeat, a line that seems to go back in time was written the second time round. */
function inOrder(at: number, previousAt: number, zone: string): number {
  return at < previousAt && wallTime(at + HOUR, zone).minute === wallTime(at, zone).minute ? at + HOUR : at;
}

/**
 * An export holds no ids, so they are made from what every export of a chat repeats, and never from the file's name.
 * Two people's chat is known by their names, and a group by its first message.
 */
export async function* readWhatsApp(input: InputFile, { zone, dateOrder }: ReadOptions): AsyncGenerator<ReadResult> {
  const entries = await entriesIn(input);
  const shown = dateOrderOf(
    entries.map(({ stamp }) => stamp),
    dateOrder,
  );
  const order = shown ?? dateOrderIn(zone);
  if (!shown) {
    const [first, other] = order === "day-first" ? ["day", "month"] : ["month", "day"];
    yield {
      warning: `${input.name}: nothing in it tells day from month, so the ${first} is read first, as is usual in ${zone}. If that is wrong, add --date-order ${other}-first.`,
    };
  }
  const { messages, people, group, name } = chatOf(entries, input.name);
  const idFor = idMaker();
  let thread = group || people.length < 2 ? undefined : stableId(...people);
  let previousAt = Number.NEGATIVE_INFINITY;
  for (const { line, stamp, author: from = "", text: written } of messages) {
    const text = plain(written).replace(EDITED, "").trimEnd();
    const time = writtenIn(order, stamp);
    const id = idFor(time.slice(0, 5).join(), group ? "" : people.join(), from, text.replace(/\s+/g, " "));
    const at = inOrder(instantWritten(time, zone), previousAt, zone);
    thread ??= id;
    previousAt = at;
    if (DELETED.test(text)) continue;
    const other = people.find((person) => person !== from) ?? (name === from ? undefined : name);
    yield foundMessage(`${input.name}, line ${line}`, {
      id,
      at,
      source: "whatsapp",
      thread,
      threadName: name,
      from,
      fromName: /\p{L}/u.test(from) ? from : undefined,
      to: group || !other ? undefined : [other],
      group,
      text,
    });
  }
}
