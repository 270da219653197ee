import { z } from "zod";
import { OWN_THREAD } from "../../door/chat.ts";
import type { Message } from "../../events/event.ts";
import { stableId } from "../../events/stable-id.ts";
import { MINUTE, SECOND } from "../../events/time.ts";
import type { Listener, Press } from "../../mind/listening/listener.ts";
import type { Reach } from "../../wire/reach.ts";
import { CALL_LIMIT_MS, callBot } from "./api.ts";
import type { Telegram } from "./send.ts";
import { MOST_UPDATES, nameOf, type TelegramMessage, updatesFrom } from "./updates.ts";

// A poll that waited for news would hold up every other listener on its lane.
const EVERY_MS = 3 * SECOND;
// At its own pace, a few seconds without a network would be three failures, and worth a word.
const AFTER_FAILURE_MS = MINUTE;

/** Anyone can write to a bot, so of its private chats only the owner's is heard. What they forward is not their word. */
function messageOf(given: TelegramMessage, owner: number): Message[] {
  const { message_id, date, chat, from, reply_to_message: replied, forward_origin, via_bot } = given;
  const text = given.text ?? given.caption;
  const fromOwner = from.id === owner && forward_origin === undefined && via_bot === undefined;
  const group = chat.type === "group" || chat.type === "supergroup";
  if (!text || !(group || (chat.id === owner && fromOwner))) return [];
  return [
    {
      type: "message",
      id: `${chat.id}/${message_id}`,
      at: date * SECOND,
      source: "telegram",
      thread: group ? String(chat.id) : OWN_THREAD,
      threadName: chat.title,
      // A display name can be anyone's.
      from: `user${from.id}`,
      fromName: nameOf(from),
      fromOwner,
      group,
      replyTo: replied && `${chat.id}/${replied.message_id}`,
      text,
    },
  ];
}

/** The owner's chat with the bot, the groups that it is in, and the buttons on its messages. */
export function telegramListener(telegram: Telegram, reach: Reach): Listener {
  const { url, token, owner, buttons } = telegram;
  const answerTo = (id: string) => async (text: string) => {
    await callBot(telegram, reach, "answerCallbackQuery", { callback_query_id: id, text }, z.unknown());
  };
  return {
    name: "Telegram bot",
    fingerprint: stableId(url, token),
    everyMs: EVERY_MS,
    limitMs: CALL_LIMIT_MS + SECOND,
    async poll({ cursor, now }) {
      const answer = await updatesFrom(telegram, reach, typeof cursor === "number" ? cursor : undefined);
      if (answer.status !== "sent") {
        const askedMs = answer.status === "not-sent" ? answer.retryAfterMs : undefined;
        return { status: "failed", detail: answer.detail, retryAfterMs: Math.max(askedMs ?? 0, AFTER_FAILURE_MS) };
      }
      const updates = answer.result;
      const last = updates.at(-1);
      const presses = updates.flatMap(({ callback_query: query }): Press[] =>
        query?.from.id === owner ? [{ chosen: buttons.read(query.data, now), answer: answerTo(query.id) }] : [],
      );
      return {
        status: "heard",
        events: updates.flatMap(({ message }) => (message ? messageOf(message, owner) : [])),
        presses,
        // After a silent week Telegram numbers its updates afresh, so an offset is dropped once it has done its job.
        cursor: last ? last.update_id + 1 : null,
        more: updates.length === MOST_UPDATES,
      };
    },
  };
}
