import { squeezed } from "./blanks.ts";
import {
  DEVICE_SIGNATURE,
  FIELDS,
  FORWARD_BANNER,
  HISTORY_BANNER,
  NOTES_STAMP,
  RULE,
  SURELY_SENT_FIELD,
} from "./markers.ts";

/** No client writes a longer marker. Patterns see only lines this short, which keeps the work linear. */
const LONGEST_MARKER = 300;

const QUOTED = /^>/;
/** Every marker below holds one of these, and most prose holds none. */
const MAY_MARK = /[:：\d]|^[-_=*]{2}/;

const WROTE =
  /wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|geschreven|skrev|kirjoitti|napisał|napsal|írta|yazdı|написал|пишет|έγραψε|写道|寫道|書きました|작성|đã viết|כתב|كتب/i;
const OPENS_ATTRIBUTION = /^(?:on|am|le|el|em|il|op|den|på|dne|w dniu|in|at|在|\d{1,4}[./年-])[ \d]/i;
const OLD_GMAIL_ATTRIBUTION = /^\d{4}[/-]\d\d?[/-]\d\d?,? [^<>]*<[^<>@]+@[^<>]+>:?$/;
const DATED = /\d[:.]\d\d|\b(?:19|20)\d\d\b|\d\/\d\d?\/\d/;
const ADDRESS = /\w@\w/;

/** A mail's lines, trimmed, as the patterns see them. */
type Lines = readonly string[];

const following = (lines: Lines, index: number, count: number): string[] =>
  lines.slice(index + 1, index + 1 + count).filter(Boolean);

const ANY_FIELD = Object.values(FIELDS);
const isField = (line: string): boolean => ANY_FIELD.some((field) => field.test(line));

/** Outlook's From, Sent, To, Subject. An itinerary has From, To and Date too, but no subject and no address. */
function opensHeaderBlock(lines: Lines, index: number): boolean {
  const line = lines[index] ?? "";
  if (!isField(line)) return false;
  const nearby = [line, ...following(lines, index, 10)];
  // Other clients put the fields in other orders. Those count only as an unbroken run.
  const runEnd = FIELDS.from.test(line) ? -1 : lines.slice(index, index + 6).findIndex((next) => !isField(next));
  const block = runEnd === -1 ? nearby : nearby.slice(0, runEnd);
  const has = (field: RegExp) => block.some((candidate) => field.test(candidate));
  if (!has(FIELDS.from)) return has(FIELDS.to) && has(FIELDS.cc) && has(FIELDS.subject);
  if (has(FIELDS.subject)) return has(FIELDS.sent) || has(FIELDS.to);
  return (
    has(SURELY_SENT_FIELD) ||
    (has(FIELDS.sent) && block.some((field) => FIELDS.from.test(field) && ADDRESS.test(field)))
  );
}

/** Lotus Notes writes the sender and a time, on one line or two, and then To and cc. Gives the block's first line. */
function notesBlockStart(lines: Lines, index: number): number | undefined {
  const line = lines[index] ?? "";
  const stamp = NOTES_STAMP.exec(line);
  if (!stamp) return undefined;
  const next = following(lines, index, 14);
  if (!next.slice(0, 3).some((candidate) => FIELDS.to.test(candidate))) return undefined;
  if (!next.some((candidate) => FIELDS.cc.test(candidate) || FIELDS.subject.test(candidate))) return undefined;
  if (stamp.index > 0) return index;
  return Math.max(0, index - (/^sent by:/i.test(lines[index - 1] ?? "") ? 2 : 1));
}

/** How many lines "On Monday, Ann wrote:" takes here, as clients wrap it; 0 when there is none. */
export function attributionLength(lines: Lines, index: number): number {
  const first = lines[index] ?? "";
  if (OLD_GMAIL_ATTRIBUTION.test(first)) return 1;
  const mayWrap = OPENS_ATTRIBUTION.test(first) && DATED.test(first) && !/[.!?]$/.test(first.replace(/[ap]\.m\.$/, ""));
  for (let length = 1; length <= (mayWrap ? 3 : 1); length += 1) {
    const last = lines[index + length - 1] ?? "";
    if (!last || QUOTED.test(last) || (length > 1 && OPENS_ATTRIBUTION.test(last) && DATED.test(last))) return 0;
    if (!/[:：]$|>>>$/.test(last)) continue;
    const whole = lines.slice(index, index + length).join(" ");
    const signs = [WROTE, DATED, ADDRESS].filter((sign) => sign.test(whole)).length;
    const overQuote = QUOTED.test(following(lines, index + length - 1, 3)[0] ?? "");
    if (overQuote) return signs > 1 || WROTE.test(whole) || />:$/.test(whole) ? length : 0;
    return signs === 3 || (signs === 2 && OPENS_ATTRIBUTION.test(whole) && WROTE.test(whole)) ? length : 0;
  }
  return 0;
}

/** GroupWise opens history with ">>> Ann Lee 03/02/26 09:30AM >>>" and marks none of its lines. */
const isGroupWiseBanner = (line: string): boolean => line.startsWith(">>> ") && line.endsWith(" >>>");

interface PartedBody {
  text: string;
  /** The lines from the first that is not the sender's own. */
  history: string[];
  /** Whether those open with a forward's banner. */
  forwards: boolean;
}

/**
 * What the sender wrote this time. Answers between quoted lines stay; history with no quote marks ends the text.
 * A first mail that opens with From, To and Subject is a memo or a form, and is kept whole.
 */
export function partedBody(body: string, isFirstMail: boolean): PartedBody {
  const raw = body.split(/\r\n|\r|\n/).map((line) => line.trimEnd());
  const lines = raw.map((line) => {
    const trimmed = line.trimStart();
    return trimmed.length > LONGEST_MARKER ? `${trimmed.slice(0, 80)}…` : squeezed(trimmed);
  });
  const kept: number[] = [];
  let end = lines.length;
  let firstQuote = end;
  const memoEnd = isFirstMail ? lines.findIndex((line) => line && !isField(line)) : 0;
  for (let index = 0; index < end; index += 1) {
    const line = lines[index] ?? "";
    if (!line) {
      if (lines[kept.at(-1) ?? -1]) kept.push(index);
    } else if (QUOTED.test(line)) {
      firstQuote = Math.min(firstQuote, index);
      if (isGroupWiseBanner(line)) end = index;
    } else if (!MAY_MARK.test(line)) {
      kept.push(index);
    } else if (HISTORY_BANNER.test(line) || (index >= memoEnd && opensHeaderBlock(lines, index))) {
      end = index;
    } else {
      end = notesBlockStart(lines, index) ?? end;
      const attribution = attributionLength(lines, index);
      if (attribution > 0) firstQuote = Math.min(firstQuote, index);
      if (attribution === 0) kept.push(index);
      else if (QUOTED.test(following(lines, index + attribution - 1, 4)[0] ?? "")) index += attribution - 1;
      else end = Math.min(end, index);
    }
  }
  const isFiller = (line: string) => !line || RULE.test(line) || DEVICE_SIGNATURE.test(line);
  const last = kept.findLastIndex((index) => index < end && !isFiller(lines[index] ?? ""));
  const text = kept
    .slice(0, last + 1)
    .map((index) => raw[index])
    .join("\n")
    .trim();
  const start = Math.min(firstQuote, end);
  return { text, history: raw.slice(start), forwards: FORWARD_BANNER.test(lines[start] ?? "") };
}
