import { type Chat, chatKey } from "../../door/chat.ts";
import { stableId } from "../../events/stable-id.ts";
import { HOUR } from "../../events/time.ts";
import { hasWrittenTo } from "../../store/heard/correspondents.ts";
import type { StoredMessage } from "../../store/heard/messages.ts";
import { turnsAskedAfter } from "../../store/mind/turns.ts";
import { addEntry } from "../../store/said/journal.ts";
import type { SpeakingContext, StateContext } from "../moment.ts";
import { clipped } from "../quoting.ts";
import { wasBeforeRestore } from "../restored.ts";
import { say } from "../say.ts";
import { beginTurn } from "../turns/turn.ts";
import { mentionOf, staysOut, titleOf, transportFor } from "./chats.ts";

const MOST_AN_HOUR = { inAChat: 6, inAll: 20 };
export const EXPIRES_MS = 6 * HOUR;

const whoAndWhere = (message: StoredMessage) =>
  `${message.fromOwner ? "You" : clipped(message.fromName ?? message.from, 60)} called me in ${titleOf(message)}`;

/** The door allows two words a subject, so a chat full of pings leaves two notes an hour at most. */
export async function leaveNote(
  moment: SpeakingContext,
  id: string,
  message: StoredMessage,
  because: string,
): Promise<void> {
  const line = clipped(message.text.replace(/\s+/g, " "), 200);
  await say(moment, {
    origin: "ping",
    via: "note",
    text: `${whoAndWhere(message)}: “${line}” Not answered.`,
    subject: `ping:${stableId(chatKey(message), Math.floor(moment.now / HOUR))}`,
    entry: {
      id,
      wake: "ping",
      whyILooked: `${whoAndWhere(message)}.`,
      whatINoticed: line,
      why: `I did not answer: ${because}.`,
    },
  });
}

async function obstacle(moment: StateContext, chat: Chat, at: number): Promise<string | undefined> {
  if (!moment.mind.model) return "no model is set";
  if (!transportFor(moment.mind, chat)) return "I have no way to write in that chat";
  if (await wasBeforeRestore(moment, at)) return "I may have done so before the store was restored";
  const pings = await turnsAskedAfter(moment.store, "ping", moment.now - HOUR);
  const here = pings.filter((one) => one.chat === chatKey(chat));
  return pings.length >= MOST_AN_HOUR.inAll || here.length >= MOST_AN_HOUR.inAChat
    ? "I have answered enough pings for one hour"
    : undefined;
}

/** Begins the answer to a message that calls Insula by name, in a chat with someone whom the owner has written to. */
export async function takePing(moment: SpeakingContext, message: StoredMessage): Promise<void> {
  const { store, settings, now } = moment;
  if (message.source === "mail" || message.bulk || !message.text.includes("@")) return;
  if (!mentionOf(settings).test(message.text) || !(message.fromOwner || (await hasWrittenTo(store, message)))) return;
  const chat = { source: message.source, thread: message.thread };
  if (await staysOut(moment, chat, message)) return;
  const id = stableId("ping", store.owner, message.source, message.id);
  const why = `${whoAndWhere(message)}.`;
  if (now - message.at > EXPIRES_MS) {
    const whatINoticed = "It expired before it reached me.";
    return addEntry(store, { id, at: now, wake: "ping", whyILooked: why, whatINoticed, why: "The chat has moved on." });
  }
  const because = await obstacle(moment, chat, message.at);
  if (because) await leaveNote(moment, id, message, because);
  else await beginTurn(moment, id, { reason: "ping", why, chat, message: message.id });
}
