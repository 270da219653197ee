import type { Chat } from "../../door/chat.ts";
import { deedInWords, thoughts, whatBecameOf } from "../../door/journal.ts";
import { UsageError } from "../../events/errors.ts";
import { stableId } from "../../events/stable-id.ts";
import { utc } from "../../events/time.ts";
import { addLine, lastLines, lineIn } from "../../store/mind/conversation.ts";
import { markChanged } from "../../store/mind/rhythms.ts";
import { deedsIn, moveTurn, storedTurn } from "../../store/mind/turns.ts";
import { wordsUnder } from "../../store/said/words.ts";
import { queueReply } from "../chats/replies.ts";
import { tryAsInstruction, tryAsReminder } from "../instructions/spoken.ts";
import { inFull } from "../loose-ends/in-words.ts";
import { answerFromList, questionIn } from "../loose-ends/questions.ts";
import type { Moment, StateContext, StoreContext } from "../moment.ts";
import { cleaned } from "../quoting.ts";
import { beginTurn, type Turn, turnNamed } from "../turns/turn.ts";

export const MOST_OWNER_CHARACTERS = 8000;

const NO_MODEL =
  'No model is set, so I cannot talk freely. Ask "what is due?", "what did I promise?" or "who am I waiting on?", give me an instruction or a reminder, or set one with "insula init --only model".';

interface Heard {
  text: string;
  /** The same id again is the same line, and is answered once. */
  id?: string;
  /** A reply inside this journal entry. */
  entry?: string;
  /** The owner's own chat with Insula, when that is where they wrote. */
  answerIn?: Chat;
}

export async function answer(moment: Moment, { id, brief }: Pick<Turn, "id" | "brief">, said: string, exposed = false) {
  const text = cleaned(said);
  await addLine(moment.store, { at: moment.now, turn: id, entry: brief.entry, speaker: "insula", text, exposed });
  if (brief.answerIn) await queueReply(moment, { ...brief.answerIn, key: `${id}:answer`, text });
}

async function asInstruction(moment: StateContext, text: string): Promise<string | undefined> {
  if (moment.mind.model) return tryAsReminder(moment, text);
  const { answer, isOther } = await tryAsInstruction(moment, text);
  return isOther ? undefined : answer;
}

/** Takes a line from the owner, and returns the id of the turn that answers it. The caller vouches that it is theirs. */
export async function hearOwner(moment: Moment, { text, id: given, entry, answerIn }: Heard): Promise<string> {
  const { mind, store, now } = moment;
  if (text.trim() === "" || text.length > MOST_OWNER_CHARACTERS)
    throw new UsageError(`A message must hold from 1 to ${MOST_OWNER_CHARACTERS} characters.`);
  const [thought] = entry === undefined ? [] : await thoughts(store, 1, { id: entry });
  if (entry !== undefined && !thought) throw new UsageError("There is no such entry. The thoughts list each one's id.");
  const [last] = await lastLines(store, { entry, limit: 1 });
  const id = stableId("conversation", store.owner, given ?? stableId(now, entry ?? "", last?.turn ?? ""));
  if (await lineIn(store, id, "owner")) return id;

  await addLine(store, { at: now, turn: id, entry, speaker: "owner", text: cleaned(text.trim()) });
  await markChanged(store);
  const brief = { reason: "conversation", why: "You were talking with me.", entry, answerIn } as const;
  const question = entry === undefined && questionIn(text);
  const confirmation = entry === undefined && !question && (await asInstruction(moment, text));
  if (confirmation) await answer(moment, { id, brief }, confirmation);
  else if (question) await answer(moment, { id, brief }, inFull(await answerFromList(moment, question)), true);
  else if (mind.model) await beginTurn(moment, id, brief);
  else {
    const account = thought && [
      thought.whyILooked,
      thought.whatINoticed,
      thought.why,
      "With no model set, that is all that I can say.",
    ];
    await answer(moment, { id, brief }, account?.join(" ") ?? NO_MODEL, thought !== undefined);
  }
  return id;
}

/** False when the turn had ended. What it did before this stands. Undefined when there is no such turn. */
export async function stopAnswer(moment: Moment, id: string): Promise<boolean | undefined> {
  const turn = await turnNamed(moment.store, id);
  if (turn?.brief.reason !== "conversation") return undefined;
  const stopped = await moveTurn(moment.store, id, "dropped", "you stopped it");
  if (stopped) await answer(moment, turn, "You stopped this answer.");
  return stopped;
}

/** What a turn really did, to be shown beside what it said. */
export const doneIn = async ({ store }: StoreContext, turn: string): Promise<string[]> => [
  ...(await wordsUnder(store, turn)).map(whatBecameOf),
  ...(await deedsIn(store, [turn])).map(deedInWords),
];

/** One page, oldest first. */
export async function linesSoFar(moment: StoreContext, which: { entry?: string; before?: number; limit: number }) {
  const page = await lastLines(moment.store, which);
  const shown = [];
  for (const { seq, at, turn, speaker, text } of page) {
    const isItsLast = speaker === "insula" && page.find((line) => line.turn === turn)?.seq === seq;
    const did = isItsLast ? await doneIn(moment, turn) : [];
    const state = (await storedTurn(moment.store, turn))?.state ?? "done";
    shown.push({ seq, at: utc(at), turn, speaker, text, did, state });
  }
  return shown.reverse();
}
