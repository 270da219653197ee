// From what the model says that it found to what a message opens. Its words are only ever used to find the sender's.
import { DAY, dayOf, instantOf } from "../../events/time.ts";
import { sentencesOf } from "../../extraction/sentences.ts";
import { BODY, overlap, partOf, type Span, SUBJECT } from "../../extraction/span.ts";
import type { Opening } from "../../noticing/analysed-message.ts";
import { type Kind, SURE_ENOUGH, type When } from "../../noticing/noticing.ts";
import type { StoredMessage } from "../../store/heard/messages.ts";
import { asPattern } from "../quoting.ts";
import type { ModelFinding } from "./answer.ts";

const LEAST_QUOTED = 2;
const OWNERS_OWN: Kind[] = ["deadline", "promise", "awaiting", "secret"];

/** Where these words stand, however the message wraps them. */
function spanOf(message: StoredMessage, words = ""): Span | undefined {
  if (words.length < LEAST_QUOTED) return undefined;
  const pattern = new RegExp(asPattern(words).replace(/\s+/g, "\\s+"), "u");
  for (const part of [BODY, SUBJECT]) {
    const match = pattern.exec(partOf(message, part));
    if (match) return { part, start: match.index, end: match.index + match[0].length };
  }
  return undefined;
}

/** Half a sentence can say the opposite of the whole. */
function asWholeSentences(message: StoredMessage, span: Span): Span {
  const around = sentencesOf(partOf(message, span.part), message.source === "mail").filter((one) => overlap(one, span));
  return { part: span.part, start: around[0]?.start ?? span.start, end: around.at(-1)?.end ?? span.end };
}

function whenIn(closes: ModelFinding["closes_at"], zone: string): When | undefined {
  if (typeof closes !== "string") return closes === undefined ? undefined : { at: closes, allDay: false };
  const [year = 0, month = 0, day = 0] = closes.split("-").map(Number);
  return { at: instantOf({ day: dayOf(year, month, day) + 1, minute: 0 }, zone), allDay: true };
}

/** Or why it is dropped. It is sure enough for a note, and never for a push. */
export function openingFrom(found: ModelFinding, message: StoredMessage, zone: string): Opening | string {
  const { kind, change } = found;
  const { fromOwner, bulk, at } = message;
  const sure = SURE_ENOUGH.note;
  if (fromOwner ? !OWNERS_OWN.includes(kind) : kind === "secret" || kind === "promise")
    return "did not fit who wrote the message";
  // The model may have named the secret wrongly, or in part, so nothing of its message is quoted.
  if (kind === "secret") return { kind, sure };
  const quoted = spanOf(message, found.quote);
  if (!quoted) return "quoted what is not in the message";
  if (kind === "waiting" && bulk) return "had no person waiting";
  if (kind === "conflict" && !change) return "was a conflict with one source";
  const urgent = (kind === "household" && found.urgent) || undefined;
  const closes = urgent ? undefined : whenIn(found.closes_at, zone);
  if (!closes && !urgent && !change && ["deadline", "household", "travel"].includes(kind)) return "named no time";
  if (closes && closes.at > at + 2 * 366 * DAY) return "closed years from now";
  const amount = spanOf(message, found.amount);
  return {
    kind,
    sure,
    quote: asWholeSentences(message, quoted),
    closes,
    amount,
    money: amount && true,
    urgent,
    change,
  };
}
