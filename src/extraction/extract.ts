import { isInAnotherAlphabet } from "./alphabet.ts";
import { chancesOf, type Encoder } from "./encoding/encoder.ts";
import { type Envelope, isBystander } from "./encoding/envelope.ts";
import { bitsOf, type Label } from "./encoding/labels.ts";
import { type Window, windowsOf } from "./encoding/windows.ts";
import { bestChance, type Finding, type Findings, genuine, type Unlabelled } from "./findings.ts";
import { BODY, FIRST_ATTACHMENT, FORWARDED } from "./span.ts";
import { type ScoredSentence, withSumsAndTimes } from "./sums-and-times.ts";

/** With 176 tokens a window, these bound what any message can cost. */
export const MOST_WINDOWS = { body: 4, forwarded: 2, attachment: 2 };
const MOST_ATTACHMENTS = 2;
const NEXT_TO_NONE = 0.1;
const WORTH_KEEPING = 0.2;
const SURELY = 0.8;

/** What a forward passes on was said to someone else. Only a fact about a bill, a trip or a visit carries over. */
const CARRIES_OVER: Label[] = ["due", "pay", "account", "travel", "home", "moved", "cancelled", "autopay"];

interface Read {
  sender: NonNullable<Findings["sender"]>;
  foreign: number;
  sentences: ScoredSentence[];
}

function scoredIn(window: Window, scores: Float32Array): ScoredSentence[] {
  return window.sentences.map(({ tokens, ...span }) => {
    const labels = Object.entries(chancesOf("labels", scores, tokens)).filter(([, chance]) => chance >= NEXT_TO_NONE);
    return { ...span, labels: Object.fromEntries(labels), window, scores };
  });
}

/** The first window says who is speaking. The rest is read only if that may be someone who matters. */
async function readPart(encoder: Encoder, envelope: Envelope, part: number, most: number): Promise<Read | undefined> {
  let read: Read | undefined;
  let windows = 0;
  for (const window of windowsOf(envelope, part, encoder.tokenize)) {
    if (!read && !envelope.message.fromOwner && encoder.glance(window) > 0) return undefined;
    const scores = await encoder.run(window);
    const whole = { start: 0, end: window.ids.length };
    read ??= {
      sender: chancesOf("sender", scores, whole),
      foreign: chancesOf("foreign", scores, whole).foreign,
      sentences: [],
    };
    const { sentences } = read;
    const isNew = (one: ScoredSentence) =>
      !sentences.some((known) => known.part === one.part && known.start === one.start);
    sentences.push(...scoredIn(window, scores).filter(isNew));
    windows += 1;
    if (windows === most || read.foreign >= SURELY || (!envelope.message.fromOwner && genuine(read) < WORTH_KEEPING))
      break;
  }
  return read;
}

/** Beside a sentence that does something, one that only gives a time or a sum is kept too, as a table's row may. */
function findingsOf({ message }: Envelope, scored: ScoredSentence[], writing: { at: number; zone: string }): Finding[] {
  const doesSomething = ({ labels }: Pick<Finding, "labels">) => Math.max(...Object.values(labels)) >= WORTH_KEEPING;
  if (!scored.some(doesSomething)) return [];
  return withSumsAndTimes(message, scored, writing).filter(
    (one) => doesSomething(one) || one.times.length > 0 || one.sums.length > 0,
  );
}

async function forwardedIn(encoder: Encoder, envelope: Envelope, own: Finding[], zone: string): Promise<Finding[]> {
  const { message } = envelope;
  const { forwarded, fromOwner, text, to = [], at } = message;
  const isPassedOnToOwner = !fromOwner && to.length <= 1 && (text.length < 80 || bestChance(own, "ask") >= 0.5);
  if (!forwarded?.text || !isPassedOnToOwner) return [];
  const first = { ...message, from: forwarded.from ?? "", fromName: forwarded.fromName };
  const original = { ...envelope, message: first, bits: bitsOf({ mail: true }) };
  const read = await readPart(encoder, original, FORWARDED, MOST_WINDOWS.forwarded);
  if (!read || read.sender.service < 0.5 || read.foreign >= SURELY) return [];
  const sentences = read.sentences
    .filter(({ part }) => part === FORWARDED)
    .map((one) => {
      const labels = Object.entries(one.labels).filter(([label]) => CARRIES_OVER.includes(label as Label));
      return { ...one, labels: Object.fromEntries(labels) };
    });
  return findingsOf(original, sentences, { at: forwarded.at ?? at, zone });
}

async function attachedTo(encoder: Encoder, envelope: Envelope, zone: string): Promise<Finding[]> {
  const { attachments = [], fromOwner, at } = envelope.message;
  const parts = attachments.flatMap(({ text }, index) => (text && !fromOwner ? FIRST_ATTACHMENT + index : []));
  const found: Finding[] = [];
  for (const part of parts.slice(0, MOST_ATTACHMENTS)) {
    const read = await readPart(encoder, envelope, part, MOST_WINDOWS.attachment);
    const sentences = read && read.foreign < SURELY ? read.sentences.filter((one) => one.part === part) : [];
    found.push(...findingsOf(envelope, sentences, { at, zone }));
  }
  return found;
}

function whyUnlabelled({ message }: Envelope): Unlabelled | undefined {
  const { spam, dmarcFailed, automatic, unread, subject = "", text, forwarded, attachments = [] } = message;
  if (spam || dmarcFailed) return "spam";
  if (automatic) return "automatic";
  if (unread && !text) return "unread";
  if (!(subject + text).trim() && !forwarded && attachments.length === 0) return "empty";
  return isInAnotherAlphabet(`${subject}\n${text}`) ? "foreign" : undefined;
}

/** One message to its findings. Times are worked out in the owner's `zone`. */
export async function extract(encoder: Encoder, envelope: Envelope, zone: string): Promise<Findings> {
  const { message } = envelope;
  const nothing = (unlabelled: Unlabelled): Findings => ({ model: encoder.version, unlabelled, sentences: [] });
  const unlabelled = whyUnlabelled(envelope);
  if (unlabelled) return nothing(unlabelled);
  const read = await readPart(encoder, envelope, envelope.toSelf ? FORWARDED : BODY, MOST_WINDOWS.body);
  if (!read) return nothing("plainly-bulk");
  if (read.foreign >= SURELY) return nothing("foreign");

  const sender = message.fromOwner ? undefined : read.sender;
  const sentences = findingsOf(envelope, read.sentences, { at: message.at, zone });
  if (genuine({ sender }) >= WORTH_KEEPING) {
    if (!envelope.toSelf) sentences.push(...(await forwardedIn(encoder, envelope, sentences, zone)));
    sentences.push(...(await attachedTo(encoder, envelope, zone)));
  }
  return { model: encoder.version, sender, bystander: isBystander(envelope) || undefined, sentences };
}
