import { sentencesOf } from "../sentences.ts";
import { BODY, type MessageParts, partOf, type Range, type Span, SUBJECT } from "../span.ts";
import type { EncoderInput, Tokenize } from "./encoder.ts";
import { type Envelope, nameWords } from "./envelope.ts";
import { bitsOf } from "./labels.ts";

const [OPEN, CLOSE] = [0, 2];
const MOST_TOKENS = { window: 176, name: 8, subject: 24, sentence: 96, word: 12, earlier: 64, later: 80 };
const OWNERS_NAME = bitsOf({ ownersName: true });
const LINK = /^\W*(?:https?:\/\/|www\.)/i;

/** Something in a message's text, and the tokens of a window that it became. */
interface Placed extends Span {
  tokens: Range;
}

export interface Window extends EncoderInput {
  sentences: Placed[];
  words: Placed[];
}

interface Word extends Range {
  ids: number[];
  bits: number;
}

interface Sentence extends Span {
  words: Word[];
}

const sizeOf = (words: Word[]) => words.reduce((size, { ids }) => size + ids.length, 0);

/** As many of a stretch's words as fit in `most` tokens. */
function wordsIn(text: string, { start, end }: Range, names: string[], tokenize: Tokenize, most: number): Word[] {
  const words: Word[] = [];
  let room = most;
  for (const { index, 0: word } of text.slice(start, end).matchAll(/\S+/g)) {
    const plain = LINK.test(word) ? "link" : word.slice(0, 48).replace(/(\D)\1{3,}/gu, "$1$1$1");
    const ids = tokenize(plain).slice(0, MOST_TOKENS.word);
    room -= ids.length;
    if (room < 0) break;
    const bits = names.includes(nameWords(plain)[0] ?? "") ? OWNERS_NAME : 0;
    words.push({ start: start + index, end: start + index + word.length, ids, bits });
  }
  return words;
}

function append(window: Window, { words, ...span }: Sentence, bits: number): void {
  const first = window.ids.length;
  for (const { start, end, ids, bits: own } of words) {
    const tokens = { start: window.ids.length, end: window.ids.length + ids.length };
    window.words.push({ part: span.part, start, end, tokens });
    window.ids.push(...ids);
    window.bits.push(...ids.map(() => bits | own));
  }
  if (window.ids.length > first) window.sentences.push({ ...span, tokens: { start: first, end: window.ids.length } });
}

function mark(window: Window, ids: number[], bits: number): Window {
  window.ids.push(...ids);
  window.bits.push(...ids.map(() => bits));
  return window;
}

const opened = (bits: number): Window => ({ ids: [OPEN], bits: [bits], sentences: [], words: [] });

function sentenceAt({ message, ownersNames }: Envelope, span: Span, tokenize: Tokenize, most: number): Sentence {
  return { ...span, words: wordsIn(partOf(message, span.part), span, ownersNames, tokenize, most) };
}

const subjectOf = ({ subject = "" }: MessageParts): Span => ({
  part: SUBJECT,
  start: 0,
  end: Math.min(subject.length, 300),
});

export const spansIn = ({ message }: Envelope, part: number): Span[] =>
  sentencesOf(partOf(message, part), message.source === "mail").map((range) => ({ part, ...range }));

/** Who wrote, unless the owner did, and the subject. */
function appendHeading(window: Window, envelope: Envelope, tokenize: Tokenize, bits: number): Window {
  const { fromOwner, fromName, from } = envelope.message;
  const name = fromOwner ? "" : (fromName ?? from).slice(0, 80);
  const words = wordsIn(name, { start: 0, end: name.length }, [], tokenize, MOST_TOKENS.name);
  mark(window, [...words.flatMap(({ ids }) => ids), ...tokenize("|")], bits);
  append(window, sentenceAt(envelope, subjectOf(envelope.message), tokenize, MOST_TOKENS.subject), bits);
  return mark(window, [CLOSE], bits);
}

/** One part of a message, a window at a time. Each has the heading, and repeats the last sentence before it if short. */
export function* windowsOf(envelope: Envelope, part: number, tokenize: Tokenize): Generator<Window> {
  const { bits } = envelope;
  const fresh = () => appendHeading(opened(bits), envelope, tokenize, bits);
  let window = fresh();
  let previous: Sentence | undefined;
  for (const span of spansIn(envelope, part)) {
    const sentence = sentenceAt(envelope, span, tokenize, MOST_TOKENS.sentence);
    if (window.ids.length + sizeOf(sentence.words) > MOST_TOKENS.window) {
      yield window;
      window = fresh();
      if (previous && sizeOf(previous.words) <= 32) append(window, previous, bits);
    }
    append(window, sentence, bits);
    previous = sentence;
  }
  yield window;
}

/** A message, as much of it as a pair shows: the given sentences, or else its first. */
export interface PairSide extends Envelope {
  spans?: Span[];
}

function appendSide(window: Window, side: PairSide, which: "earlier" | "later", tokenize: Tokenize): void {
  const bits = side.bits | bitsOf({ [which]: true });
  const full = window.ids.length + MOST_TOKENS[which];
  appendHeading(window, side, tokenize, bits);
  const spans = side.spans?.length ? side.spans : spansIn(side, BODY);
  for (const span of spans.filter(({ part }) => part !== SUBJECT)) {
    const room = full - window.ids.length;
    if (room < 6) break;
    append(window, sentenceAt(side, span, tokenize, room), bits);
  }
}

/** Two messages in one window, and the tokens of the later one. */
export function pairOf(earlier: PairSide, later: PairSide, tokenize: Tokenize): EncoderInput & { later: Range } {
  const window = opened(0);
  appendSide(window, earlier, "earlier", tokenize);
  const start = window.ids.length;
  appendSide(mark(window, [OPEN], 0), later, "later", tokenize);
  return { ids: window.ids, bits: window.bits, later: { start, end: window.ids.length } };
}

/** A push's text, a window at a time, all of it. */
export function* pushWindowsOf(text: string, tokenize: Tokenize): Generator<EncoderInput> {
  const bits = bitsOf({ line: true });
  for (let start = 0; start < text.length; ) {
    const words = wordsIn(text, { start, end: text.length }, [], tokenize, MOST_TOKENS.sentence);
    if (words.length === 0) return;
    const { ids, bits: all } = mark(opened(bits), [...words.flatMap(({ ids }) => ids), CLOSE], bits);
    yield { ids, bits: all };
    start = words.at(-1)?.end ?? text.length;
  }
}
