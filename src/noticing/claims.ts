import { clockFace } from "../events/time.ts";
import { shortDate } from "../events/time-in-words.ts";
import type { Timing } from "./facts.ts";
import type { Place } from "./noticing.ts";
import type { Sentence } from "./reading/reading.ts";
import type { When } from "./when/when.ts";

/** One line, cut at a word. */
export function clipped(text: string, most: number): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  if (line.length <= most) return line;
  return `${line
    .slice(0, most)
    .replace(/\s+\S*$|[\uD800-\uDBFF]$/, "")
    .replace(/[,;:]$/, "")}…`;
}

export function nameAt({ person, personName }: Pick<Place, "person" | "personName">): string {
  const address = /^([a-z]{2,})[._]([a-z]{2,})@/i.exec(person);
  const guessed = address
    ?.slice(1)
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join(" ");
  return clipped(personName?.replace(/^([^,\s]+), ([^,]+)$/, "$2 $1") ?? guessed ?? person, 40);
}

export const timeInWords = ({ day, minute }: Pick<Timing, "day" | "minute">): string =>
  minute === undefined
    ? shortDate(day)
    : minute === 0
      ? `midnight on ${shortDate(day - 1)}`
      : `${shortDate(day)}, ${clockFace(minute)}`;

const GREETING =
  /^(?:(?:hi|hey|hello|dear|morning|also|and|so|but|oh|ok|btw|ps|p\.s\.)\b[\s,:-]*)*(?:@?\p{Lu}\p{L}+ ?[,:–—-] )?/iu;

/** The sender's own words, short enough for a claim. */
export const quoted = (text: string): string =>
  `“${clipped(text.replace(GREETING, "").replace(/[.\s]+$/, "") || text, 90)}”`;

const ASKED =
  /\b(?:(?:can|could|would|will) (?:you|u)|please|pls|kindly|(?:need|want|like|request) (?:you|u) to|(?:you|u) (?:must|need to|have to)|(?:remember|don['’]?t forget) to)(?: (?:please|pls|possibly|just|also|kindly))* (?!be\b|note\b|find\b|mind\b|not\b|like\b|can\b|could\b|have\b|prefer\b|rather\b)(?=\p{L})/iu;
const PROMISED =
  /\b(?:i['’]?ll|i will|i shall|i can|we['’]ll|we will)(?: (?:definitely|just|also))? (?!be\b|not\b)(?=\p{L})/iu;
const CLAUSE_END =
  /[,;?!(]|\.(?: |$)|\s[-–—]\s|\s(?:so|because|cos|as|or(?= (?:i|we|you|it|they|else|the \w+ will)\b)|otherwise|but|since|when|if not|and i|please|pls|thanks)\b/i;

const THEIR_SIDE = new Map([
  ["me", "them"],
  ["us", "them"],
  ["my", "their"],
  ["our", "their"],
  ["ur", "your"],
  ["u", "you"],
]);
const OWNERS_SIDE = new Map([
  ["you", "them"],
  ["u", "them"],
  ["your", "their"],
  ["ur", "their"],
  ["my", "your"],
  ["me", "you"],
  ["our", "your"],
]);

/** What is to be done, as a verb phrase that follows "to": "send them the signed renewal". Only where it surely reads well. */
export function deedIn({ text }: Sentence, when: When | undefined, byOwner: boolean): string | undefined {
  const lead = (byOwner ? PROMISED : ASKED).exec(text);
  if (!lead) return undefined;
  const start = lead.index + lead[0].length;
  const untimed =
    when && when.start > start && text.slice(when.start, when.end).length > 0
      ? text.slice(start, when.start)
      : text.slice(start);
  const deed =
    untimed
      .split(CLAUSE_END)[0]
      ?.replace(/(?:\s+(?:by|before|on|at|no|later|than|until|till?|within|or|the|this|for|in))*\s*$/i, "") ?? "";
  const words = deed.split(" ");
  if (
    words.length < 3 ||
    deed.length > 80 ||
    /["“]/.test(deed) ||
    /\b(?:i|we|i['’]?m|i['’]ve)\b/i.test(deed) ||
    (words.length < 5 && /\b(?:it|that|this|them|those)\b/i.test(deed))
  )
    return undefined;
  return words.map((word) => (byOwner ? OWNERS_SIDE : THEIR_SIDE).get(word.toLowerCase()) ?? word).join(" ");
}
