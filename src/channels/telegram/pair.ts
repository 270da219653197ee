import { UsageError } from "../../events/errors.ts";
import { MINUTE, SECOND } from "../../events/time.ts";
import type { Reach } from "../../wire/reach.ts";
import type { Bot } from "./api.ts";
import { nameOf, updatesFrom } from "./updates.ts";

const PATIENCE_MS = 5 * MINUTE;

/** Anyone can write to a bot, so its owner is whoever opens the link that holds this code. */
export async function whoStarts(bot: Bot, reach: Reach, code: string): Promise<{ id: number; name: string }> {
  const givesUpAt = reach.clock() + PATIENCE_MS;
  let offset: number | undefined;
  while (reach.clock() < givesUpAt) {
    const answer = await updatesFrom(bot, reach, offset, 25 * SECOND);
    if (answer.status !== "sent") throw new UsageError(`The bot cannot be read (${answer.detail}).`);
    for (const { update_id, message } of answer.result) {
      offset = update_id + 1;
      if (message?.chat.type === "private" && message.text === `/start ${code}`)
        return { id: message.from.id, name: nameOf(message.from) };
    }
  }
  throw new UsageError("Nobody pressed Start within five minutes.");
}
