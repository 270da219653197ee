import { type Chat, type ChatTransport, chatKey } from "../../door/chat.ts";
import { isRuledBy, ruleInputOfMessage } from "../../gate/instructions/fitting.ts";
import { holdsAt } from "../../gate/instructions/hours.ts";
import { recentInThread, type StoredMessage } from "../../store/heard/messages.ts";
import { standingDown } from "../../store/mind/stand-downs.ts";
import { standingRules } from "../../store/noticed/instructions.ts";
import { lastWordsOn } from "../../store/said/words.ts";
import { nameOf, type Settings } from "../mind.ts";
import type { StoreContext } from "../moment.ts";
import { asPattern, clipped, joined, section, shownMessage } from "../quoting.ts";

export const transportFor = <Transport extends Pick<ChatTransport, "reaches">>(
  { chats }: { chats?: readonly Transport[] },
  chat: Chat,
): Transport | undefined => (chat.source === "mail" ? undefined : chats?.find((transport) => transport.reaches(chat)));

/** "@Insula" in any case, but not inside an address or a longer name. */
export function mentionOf(settings: Settings, flags = ""): RegExp {
  const name = asPattern(nameOf(settings));
  return new RegExp(`(?<![\\p{L}\\p{N}_/])@+(${name})(?![\\p{L}\\p{N}_]|\\.\\p{Ll}{2})`, `iu${flags}`);
}

export const titleOf = ({ threadName, group, fromOwner, fromName, thread }: StoredMessage): string =>
  `the chat “${clipped(threadName ?? (group || fromOwner ? undefined : fromName) ?? thread, 60)}”`;

/** A reply's subject names its chat. */
export const subjectOfReplies = (chat: Chat): string => `reply:${chatKey(chat)}`;

export const lastReplies = ({ store }: StoreContext, chat: Chat, most: number) =>
  lastWordsOn(store, subjectOfReplies(chat), most);

export async function chatSoFar(moment: StoreContext, chat: Chat): Promise<string> {
  const { store, settings, now } = moment;
  const messages = await recentInThread(store, chat, { since: 0, until: now, most: 30 });
  const replies = await lastReplies(moment, chat, 5);
  return joined(
    section(
      "chat",
      messages.map((message) => shownMessage(message, settings.zone)),
      10_000,
      { reversed: true },
    ),
    section(
      "your_earlier_replies_there",
      replies.map(({ text, status }) => ({ text: clipped(text, 400), status })),
      2500,
      { reversed: true },
    ),
  );
}

/** The owner's word alone keeps Insula out of a chat. Its own stand-down does not excuse a mention. */
export async function staysOut(moment: StoreContext, chat: Chat, ping?: StoredMessage): Promise<boolean> {
  const { store, settings, now } = moment;
  if ((await standingDown(store, chat, now))?.by_owner) return true;
  const rules = await standingRules(store, now);
  if (rules.length === 0) return false;
  const recent = await recentInThread(store, chat, { since: 0, until: now, most: 30 });
  const message = ping ?? recent.find(({ fromOwner }) => !fromOwner) ?? recent[0];
  if (!message) return false;
  const threadName = recent.find((one) => one.threadName)?.threadName ?? (message.group ? undefined : message.fromName);
  const input = ruleInputOfMessage({ ...message, threadName });
  return rules.some(
    (rule) => rule.effect === "leave-alone" && holdsAt(rule, now, settings.zone) && isRuledBy(rule, input, rules),
  );
}
