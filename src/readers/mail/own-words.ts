import { squeezed } from "./blanks.ts";

/** No client writes a longer marker. Patterns see only lines this short, which keeps the work linear. */
const LONGEST_MARKER = 300;

const QUOTED = /^>/;
/** Every marker below holds one of these, and most prose holds none. */
const MAY_MARK = /[:：\d]|^[-_=*]{2}/;
const RULE = /^[-_=*]{8,}$/;

const HISTORY_BANNER = new RegExp(
  "^(?:[-_=*]{2,} ?(?:original (?:message|appointment|e-?mail)|reply message|forwarded (?:message|by)|" +
    "ursprüngliche nachricht|original-?nachricht|weitergeleitete nachricht|message d['’]origine|message original|" +
    "message transféré|mensaje (?:original|reenviado)|mensagem (?:original|encaminhada)|messaggio (?:originale|inoltrato)|" +
    "oorspronkelijk bericht|doorgestuurd bericht|oprindelig meddelelse|ursprungligt meddelande|wiadomość oryginalna|" +
    "исходное сообщение|пересылаемое сообщение|原始邮件|元のメッセージ|.{0,20}reply above this line|.{1,120} wrote:? ?-{2,}$|antwort nachricht)|" +
    "(?:begin forwarded message|anfang der weitergeleiteten nachricht|début du message réexpédié) ?:)",
  "i",
);

const FROM_FIELD = /^\*?(?:from|von|de|da|van|från|fra|od|от|lähettäjä|发件人|寄件者|差出人|보낸 사람)\*? ?[:：]/i;
const SENT_FIELD =
  /^\*?(?:sent|date|gesendet|datum|envoyé|enviad[oa](?: el| em)?|fecha|data|inviato|verzonden|skickat|sendt|wysłano|отправлено|дата|lähetetty|发送时间|送信日時|보낸 날짜)\*? ?[:：]/i;
const TO_FIELD = /^\*?(?:to|an|à|para|a|aan|till|til|do|кому|收件人|宛先)\*? ?[:：]/i;
const SUBJECT_FIELD =
  /^\*?(?:subject|betreff|objet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat|тема|主题|件名|제목)\*? ?[:：]/i;

const WROTE =
  /wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|geschreven|skrev|kirjoitti|napisał|napsal|írta|yazdı|написал|пишет|έγραψε|写道|寫道|書きました|작성|đã viết|כתב|كتب/i;
const OPENS_ATTRIBUTION = /^(?:on|am|le|el|em|il|op|den|på|dne|w dniu|in|at|在|\d{1,4}[./年-])[ \d]/i;
const OLD_GMAIL_ATTRIBUTION = /^\d{4}[/-]\d\d?[/-]\d\d?,? [^<>]*<[^<>@]+@[^<>]+>:?$/;
const DATED = /\d[:.]\d\d|\b(?:19|20)\d\d\b|\d\/\d\d?\/\d/;
const ADDRESS = /\w@\w/;
const NOTES_STAMP = /\d\d?\/\d\d?\/\d{2,4} \d\d?:\d\d(?::\d\d)?(?: [AP]M)?(?: [A-Z]{3})?$/;
const DEVICE_SIGNATURE = /^(?:sent from my [\w -]{2,40}|get outlook for (?:ios|android)\b.*)\.?$/i;

/** A mail's lines, trimmed, as the patterns see them. */
type Lines = readonly string[];

const following = (lines: Lines, index: number, count: number): string[] =>
  lines.slice(index + 1, index + 1 + count).filter(Boolean);

const CC_FIELD = /^\*?cc\*? ?:/i;
const FIELDS = [FROM_FIELD, SENT_FIELD, TO_FIELD, SUBJECT_FIELD, CC_FIELD];
const isField = (line: string): boolean => FIELDS.some((field) => field.test(line));

/** Outlook's From, Sent, To, Subject. An itinerary has From, To and Date too, but no subject and no address. */
function opensHeaderBlock(lines: Lines, index: number): boolean {
  const line = lines[index] ?? "";
  if (!isField(line)) return false;
  const nearby = [line, ...following(lines, index, 10)];
  // Other clients put the fields in other orders. Those count only as an unbroken run.
  const runEnd = FROM_FIELD.test(line) ? -1 : lines.slice(index, index + 6).findIndex((next) => !isField(next));
  const block = runEnd === -1 ? nearby : nearby.slice(0, runEnd);
  const has = (field: RegExp) => block.some((candidate) => field.test(candidate));
  if (!has(FROM_FIELD)) return has(TO_FIELD) && has(CC_FIELD) && has(SUBJECT_FIELD);
  if (has(SUBJECT_FIELD)) return has(SENT_FIELD) || has(TO_FIELD);
  return has(/^\*?sent:/i) || (has(SENT_FIELD) && block.some((field) => FROM_FIELD.test(field) && ADDRESS.test(field)));
}

/** Lotus Notes writes the sender and a time, on one line or two, and then To and cc. Gives the block's first line. */
function notesBlockStart(lines: Lines, index: number): number | undefined {
  const line = lines[index] ?? "";
  const stamp = NOTES_STAMP.exec(line);
  if (!stamp) return undefined;
  const next = following(lines, index, 14);
  if (!next.slice(0, 3).some((candidate) => TO_FIELD.test(candidate))) return undefined;
  if (!next.some((candidate) => /^(?:cc|subject):/i.test(candidate))) return undefined;
  if (stamp.index > 0) return index;
  return Math.max(0, index - (/^sent by:/i.test(lines[index - 1] ?? "") ? 2 : 1));
}

/** How many lines "On Monday, Ann wrote:" takes here, as clients wrap it; 0 when there is none. */
function attributionLength(lines: Lines, index: number): number {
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

/**
 * What the sender wrote this time. Answers between quoted lines stay; history with no quote marks ends the text.
 * A first mail that opens with From, To and Subject is a memo or a form, and is kept whole.
 */
export function ownWords(body: string, isFirstMail: boolean): string {
  const raw = body.split(/\r\n|\r|\n/).map((line) => line.trimEnd());
  const lines = raw.map((line) => {
    const trimmed = line.trimStart();
    return trimmed.length > LONGEST_MARKER ? `${trimmed.slice(0, 80)}…` : squeezed(trimmed);
  });
  const kept: number[] = [];
  let end = lines.length;
  const memoEnd = isFirstMail ? lines.findIndex((line) => line && !isField(line)) : 0;
  for (let index = 0; index < end; index += 1) {
    const line = lines[index] ?? "";
    if (!line) {
      if (lines[kept.at(-1) ?? -1]) kept.push(index);
    } else if (QUOTED.test(line)) {
      if (isGroupWiseBanner(line)) end = index;
    } else if (!MAY_MARK.test(line)) {
      kept.push(index);
    } else if (HISTORY_BANNER.test(line) || (index >= memoEnd && opensHeaderBlock(lines, index))) {
      end = index;
    } else {
      end = notesBlockStart(lines, index) ?? end;
      const attribution = attributionLength(lines, index);
      if (attribution === 0) kept.push(index);
      else if (QUOTED.test(following(lines, index + attribution - 1, 4)[0] ?? "")) index += attribution - 1;
      else end = Math.min(end, index);
    }
  }
  const isFiller = (line: string) => !line || RULE.test(line) || DEVICE_SIGNATURE.test(line);
  const last = kept.findLastIndex((index) => index < end && !isFiller(lines[index] ?? ""));
  return kept
    .slice(0, last + 1)
    .map((index) => raw[index])
    .join("\n")
    .trim();
}
