import type { Reply } from "../../door/chat.ts";
import { HOUR, MINUTE } from "../../events/time.ts";
import type { StoredMessage } from "../../store/heard/messages.ts";
import { addToOutbox } from "../../store/said/outbox.ts";
import { wordWithId } from "../../store/said/words.ts";
import type { MindWith } from "../mind.ts";
import type { Moment, StateContext } from "../moment.ts";
import { type ActHandler, DELIVERY_RETRIES_MS } from "../outbox/handler.ts";
import { clipped } from "../quoting.ts";
import { say } from "../say.ts";
import { lastReplies, transportFor } from "./chats.ts";

const EXPIRES_MS = 6 * HOUR;

/** Hands it straight to its lane too: the turn that wrote it may run on for minutes. */
export async function queueReply({ store, now, jobs }: Moment, reply: Reply): Promise<void> {
  await addToOutbox(store, { key: reply.key, at: now, kind: "reply", payload: reply });
  jobs.push({ lane: "delivery", kind: "reply", key: reply.key, tried: 0 });
}

export const replyHandler: ActHandler<Reply> = {
  lane: "delivery",
  limitMs: 2 * MINUTE,
  retriesMs: DELIVERY_RETRIES_MS,

  async perform(mind: MindWith<"chats">, { at, payload }) {
    if (mind.clock() - at > EXPIRES_MS) return { status: "refused", detail: "it expired while Insula was not running" };
    return transportFor(mind, payload)?.send(payload) ?? { status: "refused", detail: "nothing reaches that chat" };
  },

  /** Someone may be waiting for it, so the owner is left a note. */
  async ended(moment, { key }, status) {
    const word = status !== "sent" && (await wordWithId(moment.store, key));
    if (!word) return;
    const fate = status === "refused" ? "was not sent" : "may not have arrived";
    await say(moment, {
      origin: word.origin,
      via: "note",
      text: `My reply in a chat ${fate} (${word.detail}): “${clipped(word.text, 200)}”`,
      subject: `unsent:${word.subject}`,
      entry: {
        id: word.entry,
        wake: "health",
        whyILooked: "A reply failed.",
        whatINoticed: word.text,
        why: "Someone may be waiting for it.",
      },
    });
  },
};

/** Insula's own sends come back as the owner's lines. They are stored, and wake nothing. */
export async function isEcho(moment: StateContext, message: StoredMessage): Promise<boolean> {
  if (!message.fromOwner || !transportFor(moment.mind, message)) return false;
  const replies = await lastReplies(moment, message, 10);
  return replies.some(({ at, text }) => Math.abs(message.at - at) < EXPIRES_MS && text === message.text.trim());
}
