import type { Chat } from "../../door/chat.ts";
import { deedInWords, thoughts, whatBecameOf } from "../../door/journal.ts";
import { UsageError } from "../../events/errors.ts";
import { stableId } from "../../events/stable-id.ts";
import { HOUR, utc } from "../../events/time.ts";
import { addLine, lineIn, linesOf } from "../../store/mind/conversation.ts";
import { markChanged } from "../../store/mind/rhythms.ts";
import { deedsOf, moveTurn, storedTurn, traceOf } from "../../store/mind/turns.ts";
import { wordsUnder } from "../../store/said/words.ts";
import { queueReply } from "../chats/replies.ts";
import { heed, heedReminder } from "../instructions/spoken.ts";
import { inFull } from "../loose-ends/in-words.ts";
import { answerFromList, questionIn } from "../loose-ends/questions.ts";
import type { Moment } from "../moment.ts";
import { cleaned, clipped, joined, section } from "../quoting.ts";
import { ownersWords } from "../turns/background.ts";
import type { Line } from "../turns/model.ts";
import { beginTurn, type Turn, turnNamed } from "../turns/turn.ts";
import type { Way } from "./way.ts";

export const MOST_OWNER_CHARACTERS = 8000;
const HISTORY = { lines: 20, characters: 1500 };
// An answer that drew on others' text carries their words into later turns. After this long it is left out.
const EXPOSURE_LASTS_MS = HOUR;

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

async function answer(moment: Moment, { id, brief }: Pick<Turn, "id" | "brief">, said: string, exposed = false) {
  const text = cleaned(said);
  await addLine(moment.store, { at: moment.now, turn: id, entry: brief.entry, speaker: "insula", text, exposed });
  if (brief.answerIn) await queueReply(moment, { ...brief.answerIn, key: `${id}:answer`, text });
}

async function asInstruction(moment: Moment, text: string): Promise<string | undefined> {
  if (moment.mind.model) return heedReminder(moment, text);
  const { answer, isOther } = await heed(moment, text);
  return isOther ? undefined : answer;
}

/** Takes a line from the owner, and returns the id of the turn that answers it. The caller vouches that it is theirs. */
export async function hearOwner(moment: Moment, { text, id: given, entry, answerIn }: Heard): Promise<string> {
  const { mind, store, now } = moment;
  if (text.trim() === "" || text.length > MOST_OWNER_CHARACTERS)
    throw new UsageError(`A message must hold from 1 to ${MOST_OWNER_CHARACTERS} characters.`);
  const [thought] = entry === undefined ? [] : await thoughts(store, 1, { id: entry });
  if (entry !== undefined && !thought) throw new UsageError("There is no such entry. The thoughts list each one's id.");
  const last = await linesOf(store, entry).limit(1).executeTakeFirst();
  const id = stableId("conversation", store.owner, given ?? stableId(now, entry ?? "", last?.turn ?? ""));
  if (await lineIn(store, id, "owner")) return id;

  await addLine(store, { at: now, turn: id, entry, speaker: "owner", text: cleaned(text.trim()) });
  await markChanged(store);
  const brief = { reason: "conversation", why: "You were talking with me.", entry, answerIn } as const;
  const question = entry === undefined && questionIn(text);
  const heeded = entry === undefined && !question && (await asInstruction(moment, text));
  if (heeded) await answer(moment, { id, brief }, heeded);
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
export const doneIn = async ({ store }: Moment, turn: string): Promise<string[]> => [
  ...(await wordsUnder(store, turn)).map(whatBecameOf),
  ...(await deedsOf(store).where("deeds.turn", "=", turn).execute()).map(deedInWords),
];

/** One page, oldest first. */
export async function linesSoFar(
  moment: Moment,
  { entry, before, limit }: { entry?: string; before?: number; limit: number },
) {
  const all = linesOf(moment.store, entry).limit(limit);
  const page = await (before === undefined ? all : all.where("seq", "<", before)).execute();
  const shown = [];
  for (const { seq, at, turn, speaker, text } of page) {
    const isItsLast = speaker === "insula" && page.find((line) => line.turn === turn)?.seq === seq;
    const did = isItsLast ? await doneIn(moment, turn) : [];
    const state = (await storedTurn(moment.store, turn))?.state ?? "done";
    shown.push({ seq, at: utc(at), turn, speaker, text, did, state });
  }
  return shown.reverse();
}

async function theEntry({ store }: Moment, id: string): Promise<string> {
  const trace = ((await traceOf(store, id)) ?? []) as Line[];
  const [opening, ...rest] = trace;
  const steps = rest.flatMap((line): unknown[] =>
    line.role === "tool"
      ? line.results.map(({ name, text, isError }) => ({ result_of: name, isError, text: clipped(text, 1000) }))
      : [
          {
            said: clipped(line.text, 1000),
            called: line.role === "assistant" ? clipped(JSON.stringify(line.calls), 1500) : undefined,
          },
        ],
  );
  return joined(
    section("journal_entry", await thoughts(store, 1, { id }), 12_000),
    // Its task comes last, so the end is what must fit.
    section(
      "what_that_wake_was_shown",
      opening?.role === "user" ? opening.text.split("\n").filter(Boolean).reverse() : [],
      24_000,
      { reversed: true },
    ),
    section("what_that_wake_did", steps, 16_000),
    "Your owner is replying inside this entry. Answer from the record above, and from nothing else. Where it does " +
      `not show why, say so.${opening ? "" : " It has no trace: code wrote it, or the trace is no longer kept."}`,
  );
}

export const conversation: Way = {
  neverRetried: true,

  async history({ store, now }, turn) {
    const own = await lineIn(store, turn.id, "owner");
    const earlier = await linesOf(store, turn.brief.entry)
      .where((eb) => eb("seq", "<", own?.seq ?? 0).or("speaker", "=", "insula"))
      .limit(HISTORY.lines)
      .execute();
    const lines = earlier.reverse().map(({ at, speaker, text, exposed }): Line => {
      if (speaker === "owner") return { role: "user", text: clipped(text, HISTORY.characters) };
      const lapsed = exposed === 1 && now - at > EXPOSURE_LASTS_MS;
      turn.exposed ||= exposed === 1 && !lapsed;
      return {
        role: "assistant",
        calls: [],
        text: lapsed ? "(An answer that drew on messages. It is left out.)" : clipped(text, HISTORY.characters),
      };
    });
    const first = lines.findIndex(({ role }) => role === "user");
    return first < 0 ? [] : lines.slice(first);
  },

  async task(moment, turn) {
    const { entry } = turn.brief;
    turn.exposed ||= entry !== undefined;
    return joined(
      await ownersWords(moment),
      entry !== undefined && (await theEntry(moment, entry)),
      "This is a conversation: your owner reads your closing text. Keep what they tell you to remember as `said`, and " +
        "a rule for you as an `instruction`, in their own words. Where that is not understood, propose it with `rule`. " +
        "`loose_ends` has what is open, and sets reminders. They say:",
      (await lineIn(moment.store, turn.id, "owner"))?.text,
    );
  },

  done: (moment, turn, closing) => answer(moment, turn, closing.trim() || "I have nothing to add.", turn.exposed),
  failed: (moment, turn, detail) => answer(moment, turn, `I could not finish that: ${detail}.`),
};
