import { z } from "zod";
import { type ChatTransport, OWN_THREAD } from "../../door/chat.ts";
import type { Attempt, Phone } from "../../door/phone.ts";
import type { Io } from "../../wire/io.ts";
import type { Buttons } from "../buttons.ts";
import { cutAtWord } from "../cut.ts";
import { type Bot, callBot } from "./api.ts";

export interface Telegram extends Bot {
  /** The owner's account, whose number is also that of their chat with the bot. */
  owner: number;
  buttons: Buttons;
}

const MOST_CHARACTERS = 4096;

/** With no parse mode, text stays text. With no preview, Telegram fetches no link that someone else wrote. */
async function sendTelegram(bot: Bot, io: Io, chat: number | string, text: string, extras = {}): Promise<Attempt> {
  const message = {
    chat_id: chat,
    text: cutAtWord(text, MOST_CHARACTERS),
    link_preview_options: { is_disabled: true },
  };
  const answer = await callBot(bot, io, "sendMessage", { ...message, ...extras }, z.unknown());
  return answer.status === "sent" ? { status: "sent" } : answer;
}

export const telegramPhone = (telegram: Telegram, io: Io): Phone => ({
  push({ text, word, silent = false }) {
    const row = telegram.buttons
      .on(word, io.clock())
      .map(({ label, ticket }) => ({ text: label, callback_data: ticket }));
    return sendTelegram(telegram, io, telegram.owner, text, {
      disable_notification: silent,
      reply_markup: row.length > 0 ? { inline_keyboard: [row] } : undefined,
    });
  },
});

/** A bot can write to the owner and in its groups, whose numbers are negative. A chat from an export is out of its reach. */
export const telegramChats = (telegram: Telegram, io: Io): ChatTransport => ({
  reaches: ({ source, thread }) => source === "telegram" && (thread === OWN_THREAD || /^-\d+$/.test(thread)),
  isOwnersOwn: ({ thread }) => thread === OWN_THREAD,
  send({ thread, text, replyTo }) {
    const answered = Number(replyTo?.split("/").at(-1));
    const extras = answered ? { reply_parameters: { message_id: answered, allow_sending_without_reply: true } } : {};
    return sendTelegram(telegram, io, thread === OWN_THREAD ? telegram.owner : Number(thread), text, extras);
  },
});
