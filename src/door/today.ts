import { DAY, HOUR, utc } from "../events/time.ts";
import { BODY, partOf, wordsAt } from "../extraction/span.ts";
import { CALENDAR, type Evidence, type Kind, type Noticing } from "../noticing/noticing.ts";
import { restsOn } from "../noticing/wording.ts";
import { HIDDEN } from "../secrets/span.ts";
import { careItems, loggedSlots } from "../store/care.ts";
import { calendarEntry } from "../store/heard/calendar.ts";
import { citedMessage } from "../store/heard/messages.ts";
import { noticingRecord } from "../store/noticed/noticings.ts";
import { citedBy } from "../store/noticed/worded.ts";
import { type SaidWord, unmarkedWords } from "../store/said/words.ts";
import type { Store } from "../store/store.ts";
import { excerptOf } from "./excerpt.ts";
import { outageIsOver } from "./outages.ts";

// Long enough that a note outlasts a few days away.
const STAYS_MS = 7 * DAY;
// A push was for the moment. It is listed at all because a lock screen may have shown less than it said.
const PUSH_STAYS_MS = DAY;
const MOST_NOTES = 200;

/** Most urgent first: within three hours, within a day, later or with no time, and past its time. */
export const URGENCIES = ["now", "soon", "open", "passed"] as const;

export const doseSubject = (care: string, slotAt: number): string => `care:${care}:${slotAt}`;

function firstDoseOf({ origin, subject }: SaidWord): { care: string; slotAt: number } | undefined {
  const [, care, slotAt] = (origin === "care" && /^care:(.*):(-?\d+)$/s.exec(subject)) || [];
  return care === undefined ? undefined : { care, slotAt: Number(slotAt) };
}

/** The dose that a late-dose push was about. A note may be about several. */
export const doseOf = (word: SaidWord) => (word.via === "push" ? firstDoseOf(word) : undefined);

/** The medicine was stopped, or each dose that the word may be about has been logged or skipped. */
async function dosesDealtWith(store: Store, word: SaidWord, { care, slotAt }: { care: string; slotAt: number }) {
  const item = (await careItems(store)).find(({ id }) => id === care);
  if (item?.cancelled) return true;
  // Of the doses that one step finds late, the last has a word of its own.
  const others =
    word.via === "push" ? [] : (item?.missed ?? []).filter((at) => at > slotAt && at < word.at).slice(0, -1);
  const logged = await loggedSlots(store, care, slotAt);
  return [slotAt, ...others].every((at) => logged.has(at));
}

/** The owner has marked it, snoozed it, or done the thing itself; or it has mended by itself. */
export async function dealtWith(store: Store, word: SaidWord, now: number): Promise<boolean> {
  if (word.doneAt !== null || now < (word.snoozedUntil ?? now)) return true;
  if (await outageIsOver(store, word, now)) return true;
  const dose = firstDoseOf(word);
  if (dose) return dosesDealtWith(store, word, dose);
  const record = word.noticing === null ? undefined : await noticingRecord(store, word.noticing);
  if (!record) return false;
  // A secret that was sent stays sent, however the chat goes on.
  return record.markedDone || (record.noticing.settled !== undefined && record.noticing.kind !== "secret");
}

function urgencyOf(word: SaidWord, closesAt: number | null, now: number): (typeof URGENCIES)[number] {
  if (closesAt === null) return word.via === "push" ? "now" : "open";
  const leftMs = closesAt - now;
  return leftMs <= 0 ? "passed" : leftMs <= 3 * HOUR ? "now" : leftMs <= DAY ? "soon" : "open";
}

/** Nothing, once it is past keeping. */
async function sourceShown(store: Store, { source, id, quote }: Evidence, kind: Kind, line: string) {
  if (source === CALENDAR) {
    const entry = await calendarEntry(store, id);
    return entry
      ? [
          {
            source,
            id,
            at: utc(entry.start),
            from: null,
            title: entry.location ?? null,
            text: entry.title,
            marked: null,
          },
        ]
      : [];
  }
  const message = await citedMessage(store, { source, id });
  if (!message) return [];
  const { at, from, fromName = from, fromOwner, threadName, group } = message;
  // A secret that ingest did not know may still be in the message, if the model did not name all of it.
  const isWithheld = kind === "secret" && !message.secrets;
  const text = isWithheld ? HIDDEN : partOf(message, Math.max(BODY, quote?.part ?? BODY));
  const title = (isWithheld ? undefined : message.subject) ?? (group ? threadName : undefined) ?? null;
  const marked = isWithheld ? null : quote ? wordsAt(message, quote) : line || null;
  return [
    { source, id, at: utc(at), from: fromOwner ? "you" : fromName, title, text: excerptOf(text, marked), marked },
  ];
}

/** A noticing's quote, and the messages and entries that it cites, as the owner is shown them. */
export async function evidenceFor(store: Store, noticing: Noticing) {
  const { line } = restsOn(noticing, await citedBy(store, noticing));
  const sources = [];
  for (const source of noticing.sources) sources.push(...(await sourceShown(store, source, noticing.kind, line)));
  return { line, sources };
}

async function shown(store: Store, word: SaidWord, now: number) {
  const { id, at, text, noticing, origin, entry } = word;
  const about = noticing === null ? undefined : (await noticingRecord(store, noticing))?.noticing;
  const { kind = null, closesAt = null } = about ?? {};
  const { line = null, sources = [] } = about ? await evidenceFor(store, about) : {};
  const urgency = urgencyOf(word, closesAt, now);
  return {
    id,
    at: utc(at),
    text,
    noticing,
    origin,
    thought: entry,
    urgency,
    kind,
    closesAt: closesAt === null ? null : utc(closesAt),
    line,
    sources,
  };
}

type Note = Awaited<ReturnType<typeof shown>>;

const closingOf = ({ closesAt }: Note) => (closesAt === null ? Number.MAX_SAFE_INTEGER : Date.parse(closesAt));
const byUrgency = (a: Note, b: Note) =>
  URGENCIES.indexOf(a.urgency) - URGENCIES.indexOf(b.urgency) || closingOf(a) - closingOf(b);

/** A word's time starts again when its snooze ends. Of several about one noticing, only the last is shown. */
async function waiting(store: Store, now: number, noted: boolean): Promise<Note[]> {
  const since = now - (noted ? STAYS_MS : PUSH_STAYS_MS);
  const words = await unmarkedWords(store, { noted, since, most: MOST_NOTES });
  const notes: Note[] = [];
  for (const word of words) {
    const reached = noted || (word.via === "push" && word.status === "sent");
    const repeated = word.noticing !== null && notes.some(({ noticing }) => noticing === word.noticing);
    if (reached && !repeated && !(await dealtWith(store, word, now))) notes.push(await shown(store, word, now));
  }
  return notes.sort(byUrgency);
}

/** Notes, and pushes that did not surely arrive, that still wait for the owner: by urgency, then newest first. */
export const today = (store: Store, now: number): Promise<Note[]> => waiting(store, now, true);

/** The same for pushes that reached the phone. */
export const pushedLately = (store: Store, now: number): Promise<Note[]> => waiting(store, now, false);
