import { standInServer } from "../stand-ins.ts";

export const BOT_TOKEN = "123456:stand-in_TOKEN";
export const DANA = { id: 5550100, is_bot: false, first_name: "Dana" };

const refusal = (code, description, parameters?) => ({
  code,
  body: { ok: false, error_code: code, description, parameters },
});

/** A stand-in for the Bot API, built from its documented behaviour. No test meets the real one. */
export async function standInTelegram() {
  let [updates, nextId, nextMessage] = [[], 700, 1];
  const state = { webhook: "", blocked: false, waitSeconds: 0 };
  const [sent, answered] = [[], []];
  let endWait = (_answer?) => {};
  function add(fields) {
    updates.push({ update_id: nextId++, ...fields });
    endWait(updates);
  }

  const methods = {
    getMe: () => ({ id: 123456, is_bot: true, username: "dana_insula_bot", can_read_all_group_messages: false }),
    getWebhookInfo: () => ({ url: state.webhook }),
    getUpdates({ offset = 0, limit = 100, timeout = 0 }) {
      if (state.webhook) return refusal(409, "Conflict: can't use getUpdates method while webhook is active");
      updates = updates.filter(({ update_id }) => update_id >= offset);
      endWait(refusal(409, "Conflict: terminated by other getUpdates request"));
      if (updates.length > 0 || timeout === 0) return updates.slice(0, limit);
      return new Promise((resolve) => {
        endWait = resolve;
      });
    },
    sendMessage(message) {
      const { waitSeconds } = state;
      state.waitSeconds = 0;
      if (waitSeconds)
        return refusal(429, `Too Many Requests: retry after ${waitSeconds}`, { retry_after: waitSeconds });
      if (state.blocked) return refusal(403, "Forbidden: bot was blocked by the user");
      if (message.text.length > 4096) return refusal(400, "Bad Request: message is too long");
      const buttons = message.reply_markup?.inline_keyboard.flat() ?? [];
      if (buttons.some(({ callback_data }) => Buffer.byteLength(callback_data) > 64))
        return refusal(400, "Bad Request: BUTTON_DATA_INVALID");
      sent.push(message);
      return { message_id: nextMessage++ };
    },
    answerCallbackQuery: ({ text }) => answered.push(text) > 0,
  };

  const server = await standInServer(async ({ url, body }) => {
    const [, token, method] = /^\/bot(.*)\/(\w+)$/.exec(url) ?? [];
    if (token !== BOT_TOKEN) return refusal(401, "Unauthorized");
    const result = (await methods[method]?.(JSON.parse(body))) ?? refusal(404, "Not Found");
    return result.code ? result : { body: { ok: true, result } };
  });

  return {
    ...server,
    state,
    sent,
    answered,
    add,
    unread: () => updates.length,
    env: { INSULA_TELEGRAM_URL: server.url, INSULA_TELEGRAM_TOKEN: BOT_TOKEN, INSULA_TELEGRAM_OWNER: `${DANA.id}` },
    writes: ({ at, from = DANA, chat = { id: from.id, type: "private" }, ...fields }) =>
      add({ message: { message_id: nextMessage++, date: Math.floor(at / 1000), from, chat, ...fields } }),
    presses(message, label, from = DANA) {
      const { callback_data } = message.reply_markup.inline_keyboard.flat().find(({ text }) => text === label);
      add({ callback_query: { id: `q${nextId}`, from, chat_instance: "1", data: callback_data } });
    },
    /** As after a week with no update. */
    renumber() {
      nextId = 5;
    },
  };
}
