import { z } from "zod";
import { chatKey } from "../../door/chat.ts";
import type { WordRequest } from "../../door/tell-owner.ts";
import { UsageError } from "../../events/errors.ts";
import { isOwner } from "../../events/people.ts";
import { sourceName } from "../../events/source-names.ts";
import { stableId } from "../../events/stable-id.ts";
import type { StoredMessage } from "../../store/heard/messages.ts";
import { storedTurn } from "../../store/mind/turns.ts";
import { addWord, type Word, wordWithId } from "../../store/said/words.ts";
import type { Origin } from "../../store/tables.ts";
import { mentionOf, subjectOfReplies, titleOf, transportFor } from "../chats/chats.ts";
import { queueReply } from "../chats/replies.ts";
import { whyOutdated } from "../judging/speaker.ts";
import { cleaned, localTime } from "../quoting.ts";
import { say } from "../say.ts";
import { commit, entryOf, type Turn } from "../turns/turn.ts";
import { chatFields, chatNamed } from "./messages.ts";
import { always, inTurn, tool } from "./tool.ts";

const MOST_REPLIES = { wake: 1, conversation: 5 };

const originOf = ({ brief: { reason } }: Turn): Origin =>
  reason === "ping" || reason === "follow-through" ? reason : "wake";

const telling = z.object({
  message: z.string().trim().min(1).max(1000).describe("A sentence or two, with the fact and its deadline first."),
  urgent: z.boolean().optional().describe("True only when they must act within hours. It asks for a push."),
  subject: z.string().trim().max(200).optional().describe("A short label that stays the same for one matter."),
});

async function wordRequestOf(turn: Turn, { message, urgent, subject }: z.output<typeof telling>): Promise<WordRequest> {
  const { brief, policy } = turn;
  const entry = entryOf(turn);
  // The gate has chosen the subject and the loudness. The speaker may only be quieter, and only on purpose.
  if (brief.saying) return { ...brief.saying, via: urgent === false ? "note" : brief.saying.via, text: message, entry };
  const origin = originOf(turn);
  // What a chat talked a turn into must not pass for Insula's own finding.
  const lead = policy.chat ? `From ${titleOf(await chatNamed(turn, {}))}: ` : "";
  return {
    origin,
    via: urgent && policy.tells === "push" ? "push" : "note",
    text: lead + message,
    subject: subject ? `wake:${policy.chat ? chatKey(policy.chat) : ""}:${cleaned(subject).toLowerCase()}` : undefined,
    entry,
  };
}

export const tellOwnerTool = tool({
  description:
    "Tell your owner something that they would be sorry to miss. It is a silent note, unless it is urgent and this " +
    "turn may push. A subject gets one word and one follow-up with news. Never use it to say that all is well.",
  input: telling,
  need: () => "tell",
  clean: always,
  async run(turn, input) {
    if (turn.counts.words >= turn.policy.words)
      throw new UsageError("Refused. This turn has said all that it may. Nothing was sent.");
    const request = await wordRequestOf(turn, input);
    const answer = await inTurn(turn, async (moment) => {
      const isRunning = (await storedTurn(moment.store, turn.id))?.state === "running";
      if (!isRunning || (turn.brief.saying && (await whyOutdated(moment, turn))))
        return { told: false, reason: "This turn was called off." } as const;
      const answer = await say(moment, request);
      if (answer.told && answer.word.via === "push" && answer.heldUntil === undefined)
        moment.jobs.push({ lane: "delivery", kind: "push", key: answer.word.id, tried: 0 });
      return answer;
    });
    if (!answer.told) throw new UsageError(`Refused. ${answer.reason} Nothing was sent.`);
    turn.committed = true;
    turn.counts.words += 1;
    if (answer.word.via === "note")
      return {
        status: "noted",
        detail: `${input.urgent ? "This turn may not push. " : ""}It waits on Today, with no buzz.`,
      };
    if (answer.heldUntil === undefined)
      return { status: "queued", detail: "It is on its way, and becomes a note if it fails." };
    return {
      status: "held",
      detail: `Not sent: quiet hours hold it until ${localTime(answer.heldUntil, turn.mind.settings.zone)}.`,
    };
  },
});

/** A chat that exists, that something reaches, and that is not the owner themselves. */
export async function chatToWriteIn(turn: Turn, named: { thread: string; source?: string }) {
  const latest = await chatNamed(turn, named);
  const { owner } = turn.mind.settings;
  const transport = transportFor(turn.mind, latest);
  const toSelf =
    latest.fromOwner && !latest.group && latest.to?.length && latest.to.every((who) => isOwner(owner, who));
  if (toSelf || isOwner(owner, latest.thread) || transport?.isOwnersOwn?.(latest))
    throw new UsageError("Refused. That is your owner: use tell_owner. Nothing was sent.");
  if (!transport) throw new UsageError("You have no way to write in that thread. Nothing was sent.");
  return latest;
}

export const replyIdOf = (offer: string): string => stableId("reply", offer);

/** A chat's name is whatever its members chose, so its address is shown too where that differs. */
export function chatInWords(latest: StoredMessage): string {
  const title = titleOf(latest);
  return `${title} on ${sourceName(latest.source)}${title.endsWith(`“${latest.thread}”`) ? "" : ` (${latest.thread})`}`;
}

export const sendMessage = tool({
  description:
    "Write in an existing chat, from your owner's number: to answer a ping, to keep a promise where it was made, or " +
    "because your owner asked. Never for mail, and never to your owner.",
  input: z.object({
    thread: chatFields.thread,
    message: z.string().trim().min(1).max(2000),
    source: chatFields.source,
  }),
  need: () => "send",
  offer: async (input, turn) => `send “${input.message}” in ${chatInWords(await chatToWriteIn(turn, input))}`,
  clean: always,
  async run(turn, input) {
    const { source, thread } = await chatToWriteIn(turn, input);
    if (turn.counts.replies >= MOST_REPLIES[turn.policy.attended ? "conversation" : "wake"])
      throw new UsageError("Refused. This turn has sent all that it may. Nothing was sent.");
    await inTurn(turn, async (moment) => {
      const { store, settings, now } = moment;
      // With its own name in it, the echo of a reply would be a ping.
      const text = cleaned(input.message).replace(mentionOf(settings, "g"), "$1");
      const subject = subjectOfReplies({ source, thread });
      const id = turn.accepted ? replyIdOf(turn.accepted) : stableId("reply", turn.id, subject, text);
      if (await wordWithId(store, id)) throw new UsageError("Refused. That very message is on its way already.");
      const word: Word = {
        id,
        at: now,
        origin: originOf(turn),
        subject,
        via: "reply",
        text,
        noticing: null,
        entry: turn.id,
      };
      await commit(moment, turn);
      await addWord(store, word);
      await queueReply(moment, { key: id, source, thread, text, replyTo: turn.brief.message });
      moment.mindEvents.push({ type: "word", at: now, word });
    });
    turn.counts.replies += 1;
    return {
      status: "queued",
      detail: "It is on its way. The journal will show whether the chat took it. Do not repeat it.",
    };
  },
});
