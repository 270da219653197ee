import { TypedStreamReader } from "node-typedstream";
import { stableId } from "../../events/stable-id.ts";
import { SECOND } from "../../events/time.ts";
import type { Database } from "../../sqlite/open.ts";
import { foundMessage, type ReadResult } from "../result.ts";

interface Row {
  row: number;
  guid: string | null;
  text: string | null;
  attributedBody: Buffer | null;
  subject: string | null;
  date: number | null;
  is_from_me: number | null;
  item_type: number | null;
  associated_message_type: number | null;
  associated_message_guid: string | null;
  thread_originator_guid: string | null;
  handle_id: number | null;
  chat_id: number | null;
}

interface Chat {
  guid?: string | null;
  chat_identifier?: string | null;
  display_name?: string | null;
  style?: number | null;
}

/** Each macOS release has added columns, so any of these may be missing. */
const COLUMNS =
  "guid text attributedBody subject date is_from_me item_type associated_message_type associated_message_guid thread_originator_guid handle_id".split(
    " ",
  );

const APPLE_EPOCH_AT = Date.parse("2001-01-01T00:00:00Z");
/** Dates are seconds until macOS 10.13, and nanoseconds since. */
const SECONDS_BELOW = 1e11;
const GROUP_STYLE = 43;
/** A tapback's text quotes the message that it marks, which would read as the same ask again. */
const TAPBACKS: Record<number, string> = { 2000: "❤️", 2001: "👍", 2002: "👎", 2003: "😂", 2004: "‼️", 2005: "❓" };
const REACTIONS_FROM = 2000;
const ATTACHMENT_MARKS = /[\uFFFC\uFFFD]/g;

const columnsOf = (db: Database, table: string): string[] =>
  db.prepare<[string], string>("select name from pragma_table_info(?)").pluck().all(table);

export const isChatDb = (db: Database): boolean => columnsOf(db, "message").includes("is_from_me");

/** Since macOS 13 the words are often only in an archived NSAttributedString, whose first value is the string. */
function archivedText(body: Buffer): string | undefined {
  try {
    // Stopping there means that no new kind of attribute after it can spoil the message.
    let inString = false;
    for (const event of new TypedStreamReader(body)) {
      if (inString) return Buffer.isBuffer(event) ? event.toString() : undefined;
      inString = typeof event === "object" && event !== null && "encodings" in event && event.encodings[0] === "+";
    }
    return undefined;
  } catch {
    return undefined;
  }
}

function resultsFor(row: Row, chat: Chat, handle: string | undefined, place: string): ReadResult[] {
  const reaction = row.associated_message_type ?? 0;
  if (row.item_type || (reaction >= REACTIONS_FROM && !TAPBACKS[reaction])) return [];
  const text = TAPBACKS[reaction] ?? (row.text || (row.attributedBody?.length ? archivedText(row.attributedBody) : ""));
  if (text === undefined) return [{ skipped: `${place}: its text cannot be decoded` }];
  const fromOwner = Boolean(row.is_from_me);
  const group = chat.style === GROUP_STYLE || Boolean(chat.guid?.includes(";+;"));
  const other = handle ?? (group ? undefined : (chat.chat_identifier ?? undefined));
  const date = row.date ?? Number.NaN;
  return [
    foundMessage(place, {
      id: row.guid ?? stableId(date, other ?? "", text),
      at: APPLE_EPOCH_AT + (date < SECONDS_BELOW ? date * SECOND : Math.round(date / 1e6)),
      source: "imessage",
      // Unlike a chat's guid, its identifier is the same over iMessage and SMS.
      thread: chat.chat_identifier || chat.guid || other || "unknown",
      threadName: chat.display_name || undefined,
      from: fromOwner ? "me" : (other ?? "unknown"),
      fromOwner,
      to: fromOwner && !group && other ? [other] : undefined,
      group,
      subject: row.subject || undefined,
      replyTo: row.thread_originator_guid ?? row.associated_message_guid?.replace(/^(?:p:\d+\/|bp:)/, ""),
      text: String(text).replace(ATTACHMENT_MARKS, "").trim(),
    }),
  ];
}

/** The messages after `afterRow`, oldest row first. Each comes with its row, which is the cursor to go on from. */
export function* readChatRows(
  db: Database,
  name: string,
  afterRow = 0,
): Generator<{ row: number; results: ReadResult[] }> {
  const has = (table: string) => columnsOf(db, table).length > 0;
  const byRow = <Fields>(table: string) => {
    const rows = has(table)
      ? db.prepare<[], Fields & { row: number }>(`select rowid as row, * from ${table}`).all()
      : [];
    return new Map<number | null, Fields>(rows.map((fields) => [fields.row, fields]));
  };
  const [chats, handles] = [byRow<Chat>("chat"), byRow<{ id: string }>("handle")];
  const present = columnsOf(db, "message");
  const columns = COLUMNS.map((column) => (present.includes(column) ? `m.${column}` : `null as ${column}`));
  const links = has("chat_message_join") ? "chat_message_join" : "(select null as chat_id, null as message_id)";
  const query = `select m.rowid as row, ${columns.join(", ")}, min(j.chat_id) as chat_id
    from message m left join ${links} j on j.message_id = m.rowid where m.rowid > ? group by m.rowid order by m.rowid`;
  for (const row of db.prepare<[number], Row>(query).iterate(afterRow)) {
    const place = `${name}, row ${row.row}`;
    yield {
      row: row.row,
      results: resultsFor(row, chats.get(row.chat_id) ?? {}, handles.get(row.handle_id)?.id, place),
    };
  }
}
