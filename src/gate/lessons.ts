// What the owner's verdicts teach. A lesson is tied to one sender, wording and subject line, so none silences a kind.
import { handleOf } from "../events/people.ts";
import { type Kind, SURE_ENOUGH } from "../noticing/noticing.ts";

/** What is compared between a lesson and a later noticing. */
export interface Instance {
  kind: Kind;
  person: string;
  /** The owner wrote the sentence, to that person. */
  fromOwner: boolean;
  /** The `lessonWordsOf` its sentence, and of its mail's subject. */
  words: ReadonlySet<string>;
  subject: ReadonlySet<string>;
  at: number;
}

export interface Lesson extends Instance {
  verdict: "wrong_call" | "missed";
}

// In log-odds. The same sender in the same words is all but the same case, and all else is a hint. A miss moves the
// bar less than a wrong call does, since a false word costs more.
const WEIGHTS = {
  wrong_call: { sender: -0.8, wording: -1.2, subject: -1.2, both: -4 },
  missed: { sender: 0.4, wording: 0.8, subject: 0.4, both: 3 },
};
// Hints never add up to so much that a plain case goes unsaid, and nothing does where the owner must be somewhere.
const MOST_FROM_HINTS = 2;
const SUREST = 0.98;

/** Its longer words, without the numbers that change from one bill or booking to the next. */
export const lessonWordsOf = (line: string): Set<string> => new Set(line.toLowerCase().match(/\p{L}{4,}/gu));

function isAlike(one: ReadonlySet<string>, other: ReadonlySet<string>): boolean {
  let shared = 0;
  for (const word of one) if (other.has(word)) shared += 1;
  return shared >= 2 && (2 * shared) / (one.size + other.size) >= 0.6;
}

const isPresence = (kind: Kind) => kind === "travel" || kind === "household";

/** A wrong call on a school's newsletter says nothing of its call to fetch a child. A miss brings up no old news. */
const bearsOn = (lesson: Lesson, { kind, fromOwner, at }: Instance) =>
  lesson.fromOwner === fromOwner &&
  (lesson.verdict === "missed" ? lesson.at <= at : !isPresence(kind) || lesson.kind === kind);

const atMost = (most: number, shift: number) => Math.max(-most, Math.min(most, shift));

function shiftFor(instance: Instance, lessons: readonly Lesson[]): number {
  const person = handleOf(instance.person);
  let [hints, sameCase] = [0, undefined as Lesson | undefined];
  for (const lesson of lessons.filter((one) => bearsOn(one, instance))) {
    const [isSender, isWording] = [handleOf(lesson.person) === person, isAlike(lesson.words, instance.words)];
    if (isSender && isWording) sameCase = sameCase && sameCase.at > lesson.at ? sameCase : lesson;
    const { sender, wording, subject } = WEIGHTS[lesson.verdict];
    hints += (isSender ? sender : 0) + (isWording ? wording : isAlike(lesson.subject, instance.subject) ? subject : 0);
  }
  const shift = sameCase ? WEIGHTS[sameCase.verdict].both : atMost(MOST_FROM_HINTS, hints);
  return isPresence(instance.kind) ? atMost(MOST_FROM_HINTS, shift) : shift;
}

/** The chance that it is worth a word to this owner. A lesson may earn a note, and never a push. */
export function weighed(sure: number, instance: Instance, lessons: readonly Lesson[]): number {
  const shift = instance.kind === "secret" ? 0 : shiftFor(instance, lessons);
  if (shift === 0) return sure;
  const chance = Math.min(sure, SUREST);
  const moved = 1 / (1 + ((1 - chance) / chance) * Math.exp(-shift));
  return shift < 0 ? moved : Math.max(sure, Math.min(moved, SURE_ENOUGH.note));
}
