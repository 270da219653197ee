// `door` owns all that is said to the owner: the journal, Today, and what a lock screen may show. It works inside its
// caller's transaction and sends nothing itself: a push is written down in the outbox.
import { type QuietHours, quietHoursEndAt } from "../events/quiet-hours.ts";
import { stableId } from "../events/stable-id.ts";
import { DAY } from "../events/time.ts";
import { hideSecrets } from "../secrets/hide.ts";
import { addEntry, type Entry } from "../store/said/journal.ts";
import { writeDown } from "../store/said/outbox.ts";
import { addWord, type SaidWord, type Word, wordsOn, wordsSince } from "../store/said/words.ts";
import type { Store } from "../store/store.ts";
import type { Origin } from "../store/tables.ts";
import { saysTheSame, whyOnlyANote } from "./agents-news.ts";
import { discreetly, looksPrivate } from "./lock-screen.ts";
import { muchTheSame } from "./much-the-same.ts";

/** A word that someone would like the owner to hear. */
export interface Saying {
  origin: Origin;
  via: "note" | "push";
  text: string;
  /** Without one, much the same text within a day is one subject; from an agent, only the same text. */
  subject?: string;
  noticing?: string;
  /** Care, closing travel, a call for help and what the owner set for this hour: these alone pass quiet hours. */
  cannotWait?: boolean;
  /** It is the list of loose ends, which is worded for the lock screen line by line as it is sent. */
  isList?: boolean;
  /** What a lock screen shows when the text is about health or money. */
  discreet?: string;
  /** When the gate let it through, if that was earlier. */
  decidedAt?: number;
  entry: Omit<Entry, "id" | "at"> & { id?: string };
}

/** What the outbox keeps of a push. */
export interface PushAct {
  origin: Origin;
  text: string;
  /** Sent in its place, if the extractor takes it for private. */
  discreet?: string;
  noticing?: string;
  cannotWait: boolean;
  isList?: boolean;
  decidedAt?: number;
  /** The word that it carries, where that is not the act's own key. */
  word?: string;
  /** The snooze that it ends. A later snooze takes its place. */
  snoozedUntil?: number;
}

export type DoorAnswer =
  { told: true; word: Word; heldUntil?: number; onlyANote?: string } | { told: false; reason: string };

interface Doorstep {
  store: Store;
  now: number;
  settings: { zone: string; quietHours: QuietHours | null; silentNotes?: boolean };
}

// An agent's subjects are labels like "disk-full", which may rightly come up again.
const SUBJECT_RESTS_AFTER_MS = 7 * DAY;

/** The words since the subject last rested. The week counts from its latest word, not from its first. */
function sinceItRested(words: SaidWord[], now: number): SaidWord[] {
  const restedAfter = words.findLastIndex(
    ({ at }, index) => (words[index + 1]?.at ?? now) - at >= SUBJECT_RESTS_AFTER_MS,
  );
  return words.slice(restedAfter + 1);
}

const TOLD_ALREADY = "The owner has been told this already.";

/** One word a subject, one follow-up, and one that cannot wait. An agent may bring any news since its last word. */
function refusal(saying: Saying, text: string, earlier: SaidWord[]): string | undefined {
  const last = earlier.at(-1);
  if (saying.origin === "agent") return last && saysTheSame(last.text, text) ? TOLD_ALREADY : undefined;
  if (saying.cannotWait && earlier.length < 3) return undefined;
  if (earlier.length >= 2) return "This subject has had its one follow-up.";
  // The gate knows whether a noticing has news; anyone else shows it by saying something different.
  const repeats = saying.noticing === undefined && earlier.some((word) => muchTheSame(word.text, text));
  return repeats ? TOLD_ALREADY : undefined;
}

async function subjectOf({ store, now }: Doorstep, saying: Saying, text: string): Promise<string> {
  if (saying.subject !== undefined) return saying.subject;
  // Only its own words count, or an agent could learn from a refusal what else the owner was told.
  const own = (await wordsSince(store, now - DAY)).filter((word) => word.origin === saying.origin);
  const repeats = saying.origin === "agent" ? saysTheSame : muchTheSame;
  const alike = own.find((word) => repeats(word.text, text));
  return alike?.subject ?? stableId(now, text);
}

/** All that Insula says on its own passes through here, inside the caller's transaction. */
export async function tellOwner(doorstep: Doorstep, saying: Saying): Promise<DoorAnswer> {
  const { store, now, settings } = doorstep;
  const { origin, noticing, cannotWait = false } = saying;
  const { text } = hideSecrets(saying.text);
  const subject = await subjectOf(doorstep, saying, text);
  const everSaid = await wordsOn(store, subject);
  // An owner who snoozes a noticing has asked the gate to say it again.
  const counts = (word: SaidWord) => word.status !== "withdrawn" && !(word.noticing && word.snoozedUntil);
  const earlier = sinceItRested(everSaid.filter(counts), now);
  const reason = refusal(saying, text, earlier);
  if (reason) return { told: false, reason };
  const onlyANote = origin === "agent" && saying.via === "push" ? whyOnlyANote(text, earlier, now) : undefined;
  const via = onlyANote ? "note" : saying.via;

  const id = stableId(subject, everSaid.length, now);
  const entry = saying.entry.id ?? id;
  const word: Word = { id, at: now, origin, subject, via, text, noticing: noticing ?? null, entry };
  await addEntry(store, {
    ...saying.entry,
    whatINoticed: hideSecrets(saying.entry.whatINoticed).text,
    id: entry,
    at: now,
  });
  await addWord(store, word);
  if (via === "note" && !settings.silentNotes) return { told: true, word, onlyANote };

  const morningAt = quietHoursEndAt(now, settings.quietHours, settings.zone);
  // A late dose's push never names the medicine, so it need not wait to be judged.
  const discreet = (origin === "care" && saying.discreet) || discreetly(saying.discreet);
  const shown = { text: origin === "care" || saying.isList || looksPrivate(text) ? discreet : text, discreet };
  if (via === "note") {
    const payload: PushAct = { origin, ...shown, cannotWait: false, word: id };
    await writeDown(store, { key: `${id}:silent`, at: now, kind: "silent-note", payload }, morningAt);
    return { told: true, word, onlyANote };
  }

  const heldUntil = cannotWait ? undefined : morningAt;
  const payload: PushAct = {
    origin,
    ...shown,
    noticing,
    cannotWait,
    isList: saying.isList,
    decidedAt: saying.decidedAt,
  };
  await writeDown(store, { key: id, at: now, kind: "push", payload }, heldUntil);
  return { told: true, word, heldUntil };
}
