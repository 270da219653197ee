import { z } from "zod";
import { SECOND } from "../../events/time.ts";
import type { Io } from "../../wire/io.ts";
import { type Bot, callBot } from "./api.ts";

const user = z.object({
  id: z.int(),
  is_bot: z.boolean().optional(),
  first_name: z.string().optional(),
  last_name: z.string().optional(),
});

const message = z.object({
  message_id: z.int(),
  date: z.int(),
  chat: z.object({ id: z.int(), type: z.string(), title: z.string().optional() }),
  from: user,
  text: z.string().optional(),
  caption: z.string().optional(),
  reply_to_message: z.object({ message_id: z.int() }).optional(),
  forward_origin: z.unknown().optional(),
  via_bot: z.unknown().optional(),
});

// An update of a shape that is not known is passed over, or it would hold up all that come after it.
const update = z.object({
  update_id: z.int(),
  message: message.optional().catch(undefined),
  callback_query: z
    .object({ id: z.string(), from: user, data: z.string().default("") })
    .optional()
    .catch(undefined),
});

export type TelegramMessage = z.output<typeof message>;

// Few enough that the longest messages still fit one answer.
const MOST_UPDATES = 10;

export const senderNameOf = ({ first_name, last_name }: z.output<typeof user>) =>
  [first_name, last_name].filter(Boolean).join(" ");

/** Asking from an `offset` tells Telegram to forget all before it. With `waitsMs`, it answers once there is something. */
export const updatesFrom = (bot: Bot, io: Io, offset: number | undefined, waitsMs = 0) =>
  callBot(
    bot,
    io,
    "getUpdates",
    { offset, limit: MOST_UPDATES, timeout: waitsMs / SECOND, allowed_updates: ["message", "callback_query"] },
    z.array(update),
    waitsMs,
  );
