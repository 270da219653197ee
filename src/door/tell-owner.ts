// `door` owns all that is said to the owner: the journal, Today, and what a lock screen may show. It works inside its
// caller's transaction and sends nothing itself: a push is written down in the outbox.
import type { QuietHours } from "../events/quiet-hours.ts";
import { stableId } from "../events/stable-id.ts";
import { DAY } from "../events/time.ts";
import { quietUntil } from "../gate/quiet-hours.ts";
import { asARepeat, subjectAmong } from "../gate/repeats.ts";
import { hideSecrets } from "../secrets/hide.ts";
import { addEntry, type JournalEntry } from "../store/said/journal.ts";
import { addToOutbox } from "../store/said/outbox.ts";
import { addWord, type Word, wordsOn, wordsSince } from "../store/said/words.ts";
import type { Store } from "../store/store.ts";
import type { Origin } from "../store/tables.ts";
import { discreetly, looksPrivate } from "./lock-screen.ts";

/** A word that someone would like the owner to hear. */
export interface WordRequest {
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
  entry: Omit<JournalEntry, "id" | "at"> & { id?: string };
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

interface DoorContext {
  store: Store;
  now: number;
  settings: { zone: string; quietHours: QuietHours | null; silentNotes?: boolean };
}

const subjectOf = async ({ store, now }: DoorContext, request: WordRequest): Promise<string> =>
  request.subject ?? subjectAmong(await wordsSince(store, now - DAY), request) ?? stableId(now, request.text);

/**
 * All that Insula says on its own passes through here, inside the caller's transaction. The word that it stores is the
 * one record that the owner was told.
 */
export async function tellOwner(context: DoorContext, request: WordRequest): Promise<DoorAnswer> {
  const { store, now, settings } = context;
  const { origin, noticing, cannotWait = false } = request;
  const { text } = hideSecrets(request.text);
  const subject = await subjectOf(context, { ...request, text });
  const everSaid = await wordsOn(store, subject);
  const { refused, onlyANote } = asARepeat({ ...request, text }, everSaid, now);
  if (refused) return { told: false, reason: refused };
  const via = onlyANote ? "note" : request.via;

  const id = stableId(subject, everSaid.length, now);
  const entry = request.entry.id ?? id;
  const word: Word = { id, at: now, origin, subject, via, text, noticing: noticing ?? null, entry };
  await addEntry(store, {
    ...request.entry,
    whatINoticed: hideSecrets(request.entry.whatINoticed).text,
    id: entry,
    at: now,
  });
  await addWord(store, word);
  if (via === "note" && !settings.silentNotes) return { told: true, word, onlyANote };

  // A late dose's push never names the medicine, so it need not wait to be judged.
  const discreet = (origin === "care" && request.discreet) || discreetly(request.discreet);
  const shown = { text: origin === "care" || request.isList || looksPrivate(text) ? discreet : text, discreet };
  if (via === "note") {
    const payload: PushAct = { origin, ...shown, cannotWait: false, word: id };
    await addToOutbox(store, { key: `${id}:silent`, at: now, kind: "silent-note", payload }, quietUntil(now, settings));
    return { told: true, word, onlyANote };
  }

  const heldUntil = quietUntil(now, settings, cannotWait);
  const payload: PushAct = {
    origin,
    ...shown,
    noticing,
    cannotWait,
    isList: request.isList,
    decidedAt: request.decidedAt,
  };
  await addToOutbox(store, { key: id, at: now, kind: "push", payload }, heldUntil);
  return { told: true, word, heldUntil };
}
