// Beeper's messages and reactions, as Insula's messages.
import type { Event } from "../../events/event.ts";
import { handleOf } from "../../events/people.ts";
import { VIA_BEEPER } from "../../events/source-names.ts";
import { stableId } from "../../events/stable-id.ts";
import { readHtml } from "../../readers/mail/html.ts";
import { foundMessage } from "../../readers/result.ts";
import { eventsIn } from "../source.ts";
import type { Account, BeeperChat, BeeperMessage } from "./shapes.ts";

/** Named as their exports and other sources name them. Any other network is "beeper". */
const SOURCES = {
  whatsapp: /whatsapp/i,
  signal: /signal/i,
  slack: /slack/i,
  telegram: /telegram/i,
  imessage: /imessage/i,
  sms: /gmessages|google messages|\bsms\b/i,
  instagram: /instagram/i,
  messenger: /facebook|messenger/i,
  discord: /discord/i,
  linkedin: /linkedin/i,
};

const MARKUP =
  /<\/(?:a|b|i|u|p|em|strong|del|code|pre|span|font|li|h\d|blockquote|mx-reply)>|<br\s*\/?>|&(?:amp|lt|gt|quot|#\d+);/i;
/** Slack and some others give a reaction by its name. */
const SHORT_CODES: [RegExp, string][] = [
  [/^(?:\+1|thumbs[-_]?up|like)\b/, "👍"],
  [/^(?:-1|thumbs[-_]?down|dislike)\b/, "👎"],
  [/^ok[-_]hand\b/, "👌"],
  [/^(?:white|heavy)[-_]check[-_]mark$/, "✅"],
  [/^(?:heart|love)$/, "❤️"],
];

/** What Insula hears or speaks through by other means. Heard here too, its own pushes would be news to it. */
export interface OtherRoutes {
  sources: string[];
  /** The addresses and numbers of the owner's chats with Insula. */
  handles: string[];
  telegramBot?: string;
}

export function sourceOf(chat: BeeperChat, account?: Account): string {
  const named = `${account?.bridge?.type} ${chat.network}`;
  return Object.entries(SOURCES).find(([, pattern]) => pattern.test(named))?.[0] ?? "beeper";
}

export function isHeardElsewhere(
  chat: BeeperChat,
  source: string,
  { sources, handles, telegramBot }: OtherRoutes,
): boolean {
  if (sources.includes(source)) return true;
  if (chat.type === "group") return false;
  const others = chat.participants.items.filter(({ isSelf }) => !isSelf);
  return (others.length > 0 ? others : chat.participants.items).some(
    ({ id, phoneNumber, email }) =>
      (source === "telegram" && telegramBot !== undefined && id.split(/\D+/).includes(telegramBot)) ||
      handles.some((handle) => [phoneNumber, email].some((one) => one && handleOf(one) === handleOf(handle))),
  );
}

/** The body is HTML where it has any formatting, and a reply's then opens with what it quotes. */
function textOf({ text, attachments }: BeeperMessage): string {
  const given = text ?? "";
  const own = given.startsWith("<mx-reply>") ? (given.split("</mx-reply>").at(-1) ?? "") : given;
  const written = MARKUP.test(given)
    ? readHtml(/<(?:br|p)\b/i.test(own) ? own : own.replaceAll("\n", "<br>")).text
    : given;
  const spoken = attachments?.flatMap(({ transcription }) => transcription?.transcription ?? []) ?? [];
  return [written, ...spoken].join("\n").trim();
}

const emojiOf = (key: string): string | undefined =>
  /^\p{Extended_Pictographic}/u.test(key)
    ? key.replace(/\p{Emoji_Modifier}/gu, "")
    : SHORT_CODES.find(([pattern]) => pattern.test(key.replace(/^:|:$/g, "")))?.[1];

/** The owner has not answered until their line has left. */
const wasSaid = ({ type, isDeleted, isHidden, isSender, sendStatus }: BeeperMessage): boolean =>
  !(type === "REACTION" || type === "NOTICE" || isDeleted || isHidden) &&
  !(isSender && sendStatus && sendStatus.status !== "SUCCESS");

export const messageIdOf = (chat: string, line: string): string => `${VIA_BEEPER}${stableId(chat)}/${line}`;

interface Context {
  chat: BeeperChat;
  account?: Account;
  now: number;
  /** The lines up to this time had been read before. */
  readUpTo: number;
}

/** A reaction is a message of its own, in reply to the line that it marks. */
export function eventsOf(lines: BeeperMessage[], { chat, account, now, readUpTo }: Context): Event[] {
  const people = new Map(chat.participants.items.map((person) => [person.id, person]));
  const isOwner = (id: string) =>
    id === account?.user?.id ||
    Boolean(people.get(id)?.isSelf) ||
    lines.some((one) => one.isSender && one.senderID === id);
  const handle = (id: string) => people.get(id)?.phoneNumber || people.get(id)?.email || id;
  const group = chat.type === "group";
  const other = group ? undefined : [...people.keys()].find((id) => !isOwner(id));
  const by = (id: string, fromOwner: boolean, name?: string | null) => ({
    source: sourceOf(chat, account),
    thread: VIA_BEEPER + chat.id,
    threadName: chat.title || undefined,
    group,
    fromOwner,
    from: fromOwner ? "me" : handle(id),
    fromName: fromOwner ? undefined : name || people.get(id)?.fullName || undefined,
    to: fromOwner && other ? [handle(other)] : undefined,
    bulk: (chat.isReadOnly && !fromOwner) || undefined,
  });

  const found = lines.filter(wasSaid).flatMap((line) => {
    const id = messageIdOf(chat.id, line.id);
    const at = Math.min(line.timestamp, now);
    const fromOwner = line.isSender ?? isOwner(line.senderID);
    const attachments = line.attachments?.map(({ fileName, type }) => ({ name: fileName ?? type ?? "file" }));
    const said = {
      ...by(line.senderID, fromOwner, line.senderName),
      id,
      at,
      text: textOf(line),
      replyTo: line.linkedMessageID ? messageIdOf(chat.id, line.linkedMessageID) : undefined,
      attachments: attachments?.length ? attachments : undefined,
    };
    const reactions = (line.reactions ?? []).flatMap(({ participantID: who, reactionKey }) => {
      const text = emojiOf(reactionKey);
      // What others make of each other's lines is nothing to the owner.
      if (!text || isOwner(who) === fromOwner) return [];
      // A reaction has no time, unless Beeper also lists it as a line.
      const listed = lines.find(
        (one) => one.type === "REACTION" && one.linkedMessageID === line.id && one.senderID === who,
      );
      const reactedAt = Math.max(at + 1, Math.min(listed?.timestamp ?? (at <= readUpTo ? now : at), now));
      return { ...by(who, isOwner(who)), id: `${id}/${stableId(who, text)}`, at: reactedAt, text, replyTo: id };
    });
    return [said, ...reactions];
  });
  return eventsIn(found.map((message) => foundMessage("Beeper", message)));
}
