import { z } from "zod";
import { DAY, SECOND } from "../../events/time.ts";
import { below, type Failure, jsonHeaders, jsonIn, tryHttp } from "../../wire/http.ts";
import type { Io } from "../../wire/io.ts";

export interface Bot {
  url: string;
  token: string;
}

export const CALL_LIMIT_MS = 15 * SECOND;

const MEANINGS: Record<number, string> = {
  400: "Telegram does not know that chat, or would not take the message; open the bot's chat and press Start",
  401: "Telegram refused the bot's token; copy it again from @BotFather",
  403: "the bot is blocked, or was removed from the chat; open its chat and press Start",
  404: "Telegram knows no bot with that token; copy it again from @BotFather",
  409: "another program reads this bot, or it has a webhook; give Insula a bot of its own",
};

const askedWait = z.object({ parameters: z.object({ retry_after: z.number().positive() }) });

/** One call of the Bot API. The token is part of the address, and no `detail` holds any of that, nor Telegram's words. */
export async function callBot<Result>(
  { url, token }: Bot,
  io: Io,
  method: string,
  parameters: object,
  shape: z.ZodType<Result>,
  waitsMs = 0,
): Promise<{ status: "sent"; result: Result } | Failure> {
  const answer = await tryHttp(io, {
    url: below(url, `bot${token}/${method}`),
    headers: jsonHeaders(),
    body: JSON.stringify(parameters),
    limitMs: CALL_LIMIT_MS + waitsMs,
    signal: io.signal,
    readsComplaint: true,
  });
  if (answer.status === "sent") {
    const read = z.object({ ok: z.literal(true), result: shape }).safeParse(jsonIn(answer.body));
    if (read.success) return { status: "sent", result: read.data.result as Result };
    return { status: "unconfirmed", detail: "its answer was not Telegram's" };
  }
  const { code = 0, complaint, ...failure } = answer;
  const seconds = askedWait.safeParse(jsonIn(complaint)).data?.parameters.retry_after;
  if (failure.status === "not-sent" && seconds) failure.retryAfterMs = Math.min(seconds * SECOND, DAY);
  return { ...failure, detail: [failure.detail, MEANINGS[code]].filter(Boolean).join(": ") };
}

/** Who the bot is. It takes no update from a daemon that is listening. */
export const whoIsBot = (bot: Bot, io: Io) =>
  callBot(
    bot,
    io,
    "getMe",
    {},
    z.object({ username: z.string(), can_read_all_group_messages: z.boolean().optional() }),
  );

export const webhookOf = (bot: Bot, io: Io) => callBot(bot, io, "getWebhookInfo", {}, z.object({ url: z.string() }));
