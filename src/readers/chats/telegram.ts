import { constants } from "node:buffer";
import { z } from "zod";
import { UsageError } from "../../events/errors.ts";
import { stableId } from "../../events/stable-id.ts";
import { SECOND } from "../../events/time.ts";
import { type InputFile, UnknownFormat, wholeText } from "../input.ts";
import { foundMessage, type ReadOptions, type ReadResult } from "../result.ts";
import { isoInstant } from "../written-time.ts";
import { idMaker } from "./repeats.ts";

const id = z.union([z.string(), z.number()]).transform(String).nullish();
const words = z.string().nullish();
const piece = z.union([z.string(), z.object({ text: z.string() }).transform(({ text }) => text)]);

const messageShape = z.object({
  id,
  type: words,
  date: words,
  date_unixtime: id,
  from: words,
  from_id: id,
  reply_to_message_id: id,
  reply_to_peer_id: id,
  text: z.union([z.string(), z.array(piece).transform((pieces) => pieces.join(""))]).nullish(),
  text_entities: z.array(piece).nullish().catch(undefined),
  sticker_emoji: words,
  poll: z.object({ question: z.string() }).nullish().catch(undefined),
});
const chatShape = z.object({ id, name: words, type: words, messages: z.array(z.unknown()) });
const chatList = z.object({ list: z.array(z.unknown()) }).optional();
const accountShape = z.object({
  personal_information: z.object({ user_id: id }).optional(),
  chats: chatList,
  left_chats: chatList,
});

type Chat = z.output<typeof chatShape>;
type ChatMessage = z.output<typeof messageShape>;

/** Senders are "user123" today, and a bare number in older exports. */
const userNumber = (peer: string): string => peer.replace(/^user/, "");

/** A personal chat's id is the other person's, so whoever else writes in it is the owner. */
function ownerIn(chat: Chat, messages: ChatMessage[]): string | undefined {
  const senders = new Map(messages.flatMap(({ from_id, from }) => (from_id ? [[userNumber(from_id), from]] : [])));
  if (chat.type !== "personal_chat" && chat.type !== "bot_chat") return undefined;
  const others = [...senders].filter(([sender, name]) => sender !== chat.id && name !== chat.name);
  return others.length === 1 ? others[0]?.[0] : undefined;
}

function* readChat(chat: Chat, accountOwner: string | undefined, place: string, zone: string): Generator<ReadResult> {
  const messages = chat.messages.map((record) => messageShape.safeParse(record).data);
  const readable = messages.filter((message) => message !== undefined);
  // Some old exports number their senders in another way than their owner, who then seems never to write.
  const ownerWrites = readable.some(({ from_id }) => from_id && userNumber(from_id) === accountOwner);
  const owner = ownerWrites ? accountOwner : (ownerIn(chat, readable) ?? accountOwner);
  const thread = chat.id ?? stableId(chat.name ?? "");
  const group = /group|channel/.test(chat.type ?? "");
  const idFor = idMaker();
  for (const [index, message] of messages.entries()) {
    const here = `${place}, message ${index + 1}`;
    if (!message) yield { skipped: `${here}: it is not shaped like a Telegram message` };
    if (!message || message.type === "service") continue;
    const { date, date_unixtime, from_id, reply_to_message_id, reply_to_peer_id } = message;
    const from = message.from || from_id || "unknown";
    const text =
      message.text || message.text_entities?.join("") || message.poll?.question || message.sticker_emoji || "";
    const fromOwner = chat.type === "saved_messages" || (owner && from_id ? userNumber(from_id) === owner : undefined);
    yield foundMessage(here, {
      id: `${thread}/${message.id ?? idFor(date ?? "", from, text)}`,
      at: date_unixtime ? Number(date_unixtime) * SECOND : isoInstant(date ?? "", zone),
      source: "telegram",
      thread,
      threadName: chat.name ?? undefined,
      from,
      fromName: message.from ?? undefined,
      fromOwner,
      to: fromOwner && !group && chat.name ? [chat.name] : undefined,
      group,
      bulk: (!fromOwner && /channel|bot_chat|verification_codes/.test(chat.type ?? "")) || undefined,
      replyTo: reply_to_message_id && !reply_to_peer_id ? `${thread}/${reply_to_message_id}` : undefined,
      text,
    });
  }
}

async function parsed(input: InputFile): Promise<unknown> {
  try {
    return JSON.parse(await wholeText(input));
  } catch (cause) {
    if (!(cause instanceof SyntaxError || cause instanceof RangeError)) throw cause;
    const problem =
      cause instanceof SyntaxError
        ? "is not valid JSON; it may be cut short. Export it again, and let the export finish."
        : `is over ${Math.round(constants.MAX_STRING_LENGTH / 2 ** 20)} MiB. Export fewer chats, or a shorter time.`;
    throw new UsageError(`${input.name} ${problem}`);
  }
}

/** Telegram Desktop's result.json, of one chat or of a whole account. */
export async function* readTelegram(input: InputFile, { zone }: ReadOptions): AsyncGenerator<ReadResult> {
  const data = await parsed(input);
  const single = chatShape.safeParse(data).data;
  if (single && (single.type || single.id || single.name)) return yield* readChat(single, undefined, input.name, zone);
  const account = accountShape.safeParse(data).data;
  if (!account?.chats && !account?.left_chats && !account?.personal_information) throw new UnknownFormat(input.name);
  const owner = account.personal_information?.user_id ?? undefined;
  for (const [index, record] of [account.chats, account.left_chats].flatMap((chats) => chats?.list ?? []).entries()) {
    const place = `${input.name}, chat ${index + 1}`;
    const chat = chatShape.safeParse(record).data;
    if (chat) yield* readChat(chat, owner, place, zone);
    else yield { skipped: `${place}: it has no list of messages` };
  }
}
