import type { EncoderInput, Tokenize } from "../../src/extraction/encoding/encoder.ts";
import type { Envelope } from "../../src/extraction/encoding/envelope.ts";
import {
  LABELS,
  type Label,
  RELATIONS,
  type Relation,
  ROLES,
  SENDERS,
  type SenderKind,
  type SpanRole,
} from "../../src/extraction/encoding/labels.ts";
import { pairOf, spansIn, type Window, windowsOf } from "../../src/extraction/encoding/windows.ts";
import { MOST_WINDOWS } from "../../src/extraction/extract.ts";
import { BODY, overlap, type Span, SUBJECT, wordsAt } from "../../src/extraction/span.ts";
import { drawn } from "./drawn.ts";

/** A target that says nothing either way. */
const UNKNOWN = -1;

/** One window with its right answers, as the trainer reads it. Stretches are of tokens. */
export interface Example extends EncoderInput {
  /** The file or mailbox, by which the data is split. */
  origin: string;
  language: string;
  /** For reading errors. It stays in the work folder. */
  text: string;
  sender?: number;
  foreign?: number;
  private?: number;
  sentences?: { start: number; end: number; targets: number[] }[];
  roles?: number[];
  relation?: { start: number; end: number; target: number };
}

/** A message with its right answers, whoever labelled it. */
export interface Labelled {
  envelope: Envelope;
  origin: string;
  language: string;
  sender?: SenderKind;
  foreign?: boolean;
  /** `weight` is under 1 where the call was arguable. */
  marks: (Span & { labels: Label[]; weight: number })[];
  roles: (Span & { role: SpanRole })[];
  /** The labels that its labeller was not asked about. */
  unasked?: readonly Label[];
  /** How much of its text the labeller saw. */
  seen?: number;
}

const meets = (one: Span, other: Span) => one.part === other.part && overlap(one, other);

function targetsOf(labelled: Labelled, sentence: Span): number[] {
  const { envelope, marks, unasked = [], seen = Infinity } = labelled;
  const own = marks.filter((mark) => meets(mark, sentence));
  // A subject often says what the body does, and a second question is often left to the first one's label.
  const inDoubt =
    sentence.part === SUBJECT || (unasked.length > 0 && wordsAt(envelope.message, sentence).endsWith("?"));
  return LABELS.map((label) => {
    const weights = own.filter(({ labels }) => labels.includes(label)).map(({ weight }) => weight);
    if (weights.length > 0) return Math.max(...weights);
    if (labelled.foreign || unasked.includes(label) || (sentence.start > seen && marks.length > 0)) return UNKNOWN;
    return inDoubt && own.length === 0 && marks.some(({ labels }) => labels.includes(label)) ? UNKNOWN : 0;
  });
}

/** Times are marked only in labelled sentences, so the others teach nothing about roles. */
function rolesOf({ marks, roles }: Labelled, window: Window): number[] {
  const targets = window.ids.map(() => UNKNOWN);
  const labelled = window.sentences.filter((sentence) => marks.some((mark) => meets(mark, sentence)));
  for (const word of window.words.filter((word) => labelled.some((sentence) => meets(sentence, word)))) {
    const role = roles.find((one) => meets(one, word))?.role ?? "idle";
    targets.fill(ROLES.indexOf(role), word.tokens.start, word.tokens.end);
  }
  return targets;
}

const shown = ({ envelope: { message } }: Labelled, spans: Span[]) =>
  spans.map((span) => wordsAt(message, span)).join(" ¶ ");

/**
 * Its first window, each later one that has a label, and one that has none. Without that one, the model would learn
 * that whatever starts in mid-message matters, and would find it in footers.
 */
export function windowExamples(labelled: Labelled, tokenize: Tokenize): Example[] {
  const { envelope, origin, language, sender, foreign = false, marks } = labelled;
  const isLabelled = ({ sentences }: Window) =>
    sentences.some((sentence) => sentence.part === BODY && marks.some((mark) => meets(mark, sentence)));
  const windows = [...windowsOf(envelope, BODY, tokenize)];
  const isReadOn = sender === undefined || sender === "person" || sender === "service";
  const plain = isReadOn ? windows.slice(1, MOST_WINDOWS.body).filter((window) => !isLabelled(window)) : [];
  const onePlain = plain[drawn(plain.length, envelope.message.text)];
  return windows
    .filter((window, index) => index === 0 || isLabelled(window) || window === onePlain)
    .map((window) => ({
      origin,
      language,
      text: shown(labelled, window.sentences),
      ids: window.ids,
      bits: window.bits,
      sender: sender && SENDERS.indexOf(sender),
      foreign: Number(foreign),
      sentences: window.sentences.map((sentence) => ({ ...sentence.tokens, targets: targetsOf(labelled, sentence) })),
      roles: rolesOf(labelled, window),
    }));
}

const markedIn = ({ envelope, marks }: Labelled) =>
  spansIn(envelope, BODY).filter((sentence) => marks.some((mark) => meets(mark, sentence)));

export function pairExample(earlier: Labelled, later: Labelled, relation: Relation, tokenize: Tokenize): Example {
  const sides = [earlier, later].map((one) => shown(one, [{ part: BODY, start: 0, end: 240 }]));
  const pair = pairOf({ ...earlier.envelope, spans: markedIn(earlier) }, later.envelope, tokenize);
  const { origin, language } = later;
  const target = RELATIONS.indexOf(relation);
  return {
    origin,
    language,
    text: sides.join(" ⇒ "),
    ids: pair.ids,
    bits: pair.bits,
    relation: { ...pair.later, target },
  };
}
