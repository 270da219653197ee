import { z } from "zod";
import { OWN_THREAD } from "../../door/chat.ts";
import type { Message } from "../../events/event.ts";
import { stableId } from "../../events/stable-id.ts";
import { MINUTE, SECOND } from "../../events/time.ts";
import type { Listener, Press } from "../../mind/edges/listener.ts";
import type { Io } from "../../wire/io.ts";
import { type Bot, CALL_LIMIT_MS, callBot } from "./api.ts";
import type { Telegram } from "./send.ts";
import { senderNameOf, type TelegramMessage, updatesFrom } from "./updates.ts";

// Between polls one request waits for news, and outlasts the pause.
const EVERY_MS = 45 * SECOND;
const WAITS_MS = 50 * SECOND;
// Enough to ride out a laptop that wakes before its network does.
const RETRIES_MS = [5, 15, 30].map((seconds) => seconds * SECOND);
const AFTER_REFUSAL_MS = 5 * MINUTE;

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
      fromName: senderNameOf(from),
      fromOwner,
      group,
      replyTo: replied && `${chat.id}/${replied.message_id}`,
      text,
    },
  ];
}

/** A poll that waited would hold up its lane, so the waiting is done beside it. It confirms nothing, and only prompts. */
function vigil(bot: Bot, io: Io, prompt: () => void, watching: AbortSignal) {
  let waiting = new AbortController();
  return {
    /** Telegram allows one request for updates at a time. */
    end: () => waiting.abort(),
    async begin() {
      waiting = new AbortController();
      const answer = await updatesFrom(
        bot,
        { ...io, signal: AbortSignal.any([watching, waiting.signal]) },
        undefined,
        WAITS_MS,
      );
      if (answer.status === "sent" && answer.result.length > 0) prompt();
    },
  };
}

/** The owner's chat with the bot, the groups that it is in, and the buttons on its messages. */
export function telegramListener(telegram: Telegram, io: Io): Listener {
  const { url, token, owner, buttons } = telegram;
  const answerTo = (id: string) => async (text: string) => {
    await callBot(telegram, io, "answerCallbackQuery", { callback_query_id: id, text }, z.unknown());
  };
  let between: ReturnType<typeof vigil> | undefined;
  return {
    name: "Telegram bot",
    fingerprint: stableId(url, token),
    gives: "telegram",
    everyMs: EVERY_MS,
    retriesMs: RETRIES_MS,
    limitMs: CALL_LIMIT_MS + SECOND,
    watch(prompt, signal) {
      between = vigil(telegram, io, prompt, signal);
    },
    async poll({ cursor, now }) {
      between?.end();
      const answer = await updatesFrom(telegram, io, typeof cursor === "number" ? cursor : undefined);
      if (answer.status === "not-sent") return { ...answer, status: "failed" };
      if (answer.status === "refused")
        return { status: "failed", detail: answer.detail, retryAfterMs: AFTER_REFUSAL_MS };
      if (answer.status !== "sent") return { status: "failed", detail: answer.detail };
      const updates = answer.result;
      const last = updates.at(-1);
      if (!last) void between?.begin();
      const presses = updates.flatMap(({ callback_query: query }): Press[] =>
        query?.from.id === owner ? [{ chosen: buttons.read(query.data, now), answer: answerTo(query.id) }] : [],
      );
      return {
        status: "heard",
        events: updates.flatMap(({ message }) => (message ? messageOf(message, owner) : [])),
        presses,
        // After a silent week Telegram numbers its updates afresh, so an offset is used at once and then dropped.
        cursor: last ? last.update_id + 1 : null,
        more: last !== undefined,
      };
    },
  };
}
