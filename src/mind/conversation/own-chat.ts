import type { Reply } from "../../door/chat.ts";
import { discreetly, forLockScreen, linesForLockScreen } from "../../door/lock-screen.ts";
import type { Choice } from "../../door/phone.ts";
import { dealtWith } from "../../door/today.ts";
import { UsageError } from "../../events/errors.ts";
import { stableId } from "../../events/stable-id.ts";
import { DAY, MINUTE, SECOND } from "../../events/time.ts";
import type { StoredMessage } from "../../store/heard/messages.ts";
import { lastChoices } from "../../store/said/choices.ts";
import { addToOutbox } from "../../store/said/outbox.ts";
import { wordsSince } from "../../store/said/words.ts";
import { choose } from "../choices/choices.ts";
import { undo } from "../choices/undo.ts";
import { tryAsInstruction } from "../instructions/spoken.ts";
import { answerFromList, type ListQuestion, questionIn } from "../loose-ends/questions.ts";
import type { MindWith } from "../mind.ts";
import { inMoment, type Moment, type StoreContext } from "../moment.ts";
import { type ActHandler, DELIVERY_RETRIES_MS } from "../outbox/handler.ts";
import { wasBeforeRestore } from "../restored.ts";
import { hearOwner } from "./conversation.ts";

// An older line comes from an import or a long absence, and was not said to Insula as things now stand.
const STALE_AFTER_MS = DAY;

const TYPED_CHOICES = new Map<string, Choice>([
  ["done", "done"],
  ["snooze", "snooze"],
  ["wrong", "wrong_call"],
  ["wrong call", "wrong_call"],
]);

const WELCOME =
  'This is Insula. Ask "what is due?", tell me things like "leave the soccer chat alone", or answer a push with done, snooze or wrong call.';

/** A text has no buttons, so their names can be typed. They mean the last push that had been sent by then. */
async function typedChoice(moment: StoreContext, choice: Choice, at: number): Promise<string> {
  const words = await wordsSince(moment.store, at - DAY);
  // Chats stamp their lines to the second.
  const last = words.findLast(
    ({ via, status, endedAt }) => via === "push" && status === "sent" && (endedAt ?? 0) < at + SECOND,
  );
  const open = last && !(await dealtWith(moment.store, { ...last, snoozedUntil: null }, moment.now));
  return (open && (await choose(moment, { word: last.id, choice }))) || "No push is waiting for an answer.";
}

/** A typed "undo" means the last choice of the past day, wherever it was made. */
async function typedUndo(moment: StoreContext): Promise<string> {
  const [last] = await lastChoices(moment.store, 1);
  return (last && last.at > moment.now - DAY && (await undo(moment, last.id))) || "There is nothing to undo.";
}

/**
 * One that repeats the owner's words has a `discreet` line, for where a lock screen should not show them. A question is
 * answered as it is sent, so that the outbox keeps no copy of what the list quotes.
 */
type Answer = { text: string; discreet?: string } | { question: ListQuestion };
type Answering = Omit<Reply, "text"> & Answer;

/** Undefined when a conversation has taken the line, and will answer it. */
async function answerTo(moment: Moment, { text, at, source, thread, id }: StoredMessage): Promise<Answer | undefined> {
  const typed = text.toLowerCase().replace(/[.!]/g, "").trim();
  if (typed === "undo") return { text: await typedUndo(moment) };
  const choice = TYPED_CHOICES.get(typed);
  if (choice) return { text: await typedChoice(moment, choice, at) };
  const question = questionIn(text);
  if (question) return { question };
  if (/^\/(?:start|help)\b/.test(text)) return { text: WELCOME };
  try {
    if (moment.mind.model) {
      await hearOwner(moment, { text, id: stableId(source, id), answerIn: { source, thread } });
      return undefined;
    }
    const { bound, answer, isOther } = await tryAsInstruction(moment, text);
    return {
      text: answer,
      discreet: isOther
        ? undefined
        : discreetly(bound ? "I will keep to that." : "Nothing changes yet, and I have a question."),
    };
  } catch (error) {
    if (error instanceof UsageError) return { text: error.message };
    throw error;
  }
}

/**
 * True for a message that is no part of the owner's life with others: a line of theirs to Insula, which is answered,
 * or one of Insula's own come back, which wakes nothing.
 */
export async function takenAsOwnersWord(moment: Moment, line: StoredMessage): Promise<boolean> {
  const { mind, store, now } = moment;
  const transport = mind.chats?.find((one) => one.reaches(line));
  const own = transport?.isOwnersOwn?.(line) ?? false;
  if ((own || line.fromOwner) && transport?.sentIt?.(line)) return true;
  if (!own) return false;
  // A chat with oneself holds each line twice. The copy that was received could be forged, as a text's sender can.
  if (!line.fromOwner || !line.text || line.at < now - STALE_AFTER_MS) return true;
  // What it asks may have been done already.
  if (await wasBeforeRestore(moment, line.at)) return true;
  const { source, thread, id } = line;
  const answer = await answerTo(moment, line);
  if (!answer) return true;
  const payload: Answering = { key: stableId("own-chat", source, id), source, thread, ...answer };
  await addToOutbox(store, { key: payload.key, at: now, kind: "own-chat", payload });
  return true;
}

async function textOf(mind: MindWith<"extractor">, answer: Answer): Promise<string> {
  if ("text" in answer)
    return answer.discreet ? forLockScreen(answer.text, answer.discreet, mind.extractor) : answer.text;
  const lines = await inMoment(mind, mind.clock(), (moment) => answerFromList(moment, answer.question));
  return linesForLockScreen(lines, mind.extractor);
}

/** The owner has just written, so quiet hours do not hold the answer. */
export const ownChatHandler: ActHandler<Answering> = {
  lane: "delivery",
  limitMs: 2 * MINUTE,
  retriesMs: DELIVERY_RETRIES_MS,
  async perform(mind: MindWith<"chats" | "extractor">, { payload }) {
    const { key, source, thread } = payload;
    const transport = mind.chats?.find((one) => one.reaches(payload));
    if (!transport) return { status: "refused", detail: "that chat is no longer set" };
    return transport.send({ key, source, thread, text: await textOf(mind, payload) });
  },
  async ended() {},
};
