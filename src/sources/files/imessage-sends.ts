// What chat.db says of a chat before Insula writes in it, and of that line afterwards.
import { readChatRows } from "../../readers/chats/imessage.ts";
import { withChatDb } from "./imessage.ts";

const IN_THREAD = `from message m join chat_message_join j on j.message_id = m.rowid join chat c on c.rowid = j.chat_id
  where c.chat_identifier = ?`;

/** The service of the chat's last line that did not fail, and the file's last row. */
export const beforeSend = (path: string, thread: string): { service?: string; row: number } =>
  withChatDb(path, (db) => ({
    service: db
      .prepare<[string], string>(
        `select m.service ${IN_THREAD} and not coalesce(m.error, 0) order by m.date desc limit 1`,
      )
      .pluck()
      .get(thread),
    row: db.prepare<[], number>("select coalesce(max(rowid), 0) from message").pluck().get() ?? 0,
  }));

/** Undefined while the owner's line with this text, after that row, is not there or is still on its way. */
export const afterSend = (
  path: string,
  thread: string,
  text: string,
  afterRow: number,
): { error: number } | undefined =>
  withChatDb(path, (db) => {
    const line = [...readChatRows(db, "chat.db", afterRow)].find(({ results: [result] }) => {
      const event = result && "event" in result && result.event.type === "message" ? result.event : undefined;
      return event?.fromOwner && event.thread.toLowerCase() === thread.toLowerCase() && event.text === text.trim();
    });
    const state = db.prepare<[number], { error: number }>(
      "select coalesce(error, 0) as error from message where rowid = ? and (error or is_sent or is_delivered)",
    );
    return line && state.get(line.row);
  });
