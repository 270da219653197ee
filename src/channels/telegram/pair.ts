import { UsageError } from "../../events/errors.ts";
import { MINUTE, SECOND } from "../../events/time.ts";
import type { Io } from "../../wire/io.ts";
import type { Bot } from "./api.ts";
import { senderNameOf, updatesFrom } from "./updates.ts";

const PATIENCE_MS = 5 * MINUTE;

/** Anyone can write to a bot, so its owner is whoever opens the link that holds this code. */
export async function whoStarts(bot: Bot, io: Io, code: string): Promise<{ id: number; name: string }> {
  const givesUpAt = io.clock() + PATIENCE_MS;
  let offset: number | undefined;
  while (io.clock() < givesUpAt) {
    const answer = await updatesFrom(bot, io, offset, 25 * SECOND);
    if (answer.status !== "sent") throw new UsageError(`The bot cannot be read (${answer.detail}).`);
    for (const { update_id, message } of answer.result) {
      offset = update_id + 1;
      if (message?.chat.type === "private" && message.text === `/start ${code}`)
        return { id: message.from.id, name: senderNameOf(message.from) };
    }
  }
  throw new UsageError("Nobody pressed Start within five minutes.");
}
