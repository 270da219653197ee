// What the pipeline needs to notice a message. The deciding is in `noticing/`; this fetches and asks the encoder.

import { envelopeOf } from "../../extraction/encoding/envelope.ts";
import type { PairSide } from "../../extraction/encoding/windows.ts";
import { wordsAt } from "../../extraction/span.ts";
import { type AnalysedMessage, asFirstSent, type Opening, partiesTo } from "../../noticing/analysed-message.ts";
import {
  candidatesAmong,
  echoes,
  kindsInAnyChat,
  mayBearOnAnything,
  namesOtherTrip,
} from "../../noticing/linking/candidates.ts";
import type { Related } from "../../noticing/linking/link.ts";
import { answeredBy, answersALine } from "../../noticing/linking/reactions.ts";
import { type Noticing, sameSource } from "../../noticing/noticing.ts";
import { centsOf } from "../../noticing/openings/amount.ts";
import { remarkOn } from "../../noticing/remarks.ts";
import { restsOn } from "../../noticing/wording.ts";
import { contactName } from "../../store/heard/contacts.ts";
import { hasWrittenTo } from "../../store/heard/correspondents.ts";
import { type StoredMessage, saveFindings } from "../../store/heard/messages.ts";
import { noticingsCiting } from "../../store/noticed/noticings.ts";
import { openNear } from "../../store/noticed/open.ts";
import { citedBy } from "../../store/noticed/worded.ts";
import type { Timeliness } from "../../store/tables.ts";
import { mentionOf } from "../chats/chats.ts";
import { type Commit, type ExtractingContext, saveAll } from "./saving.ts";
import { sideOf } from "./sides.ts";

export async function analyse(
  { store, settings, extractor }: ExtractingContext,
  stored: StoredMessage,
): Promise<AnalysedMessage> {
  const { owner, zone } = settings;
  const message = asFirstSent(stored, owner) ?? stored;
  const toSelf = message !== stored;
  const known = (await hasWrittenTo(store, message)) || (await contactName(store, message.from)) !== undefined;
  const findings = message.findings ?? (await extractor.read({ ...envelopeOf(message, owner, known), toSelf }, zone));
  return { message, findings, known, zone, toSelf };
}

/** An open noticing, with the message that it began with. Undefined where that is gone. */
async function withItsMessage({ store, settings }: ExtractingContext, noticing: Noticing) {
  const cited = await citedBy(store, noticing);
  const { evidence, source, line, amount } = restsOn(noticing, cited);
  if (source?.type !== "message") return undefined;
  const side = sideOf(source, settings.owner, Boolean(noticing.known), evidence?.quote);
  return { noticing, words: `${source.subject ?? ""} ${line}`, amount, side };
}

export async function relatedTo(
  mind: ExtractingContext,
  analysed: AnalysedMessage,
  openings: Opening[],
  later: PairSide,
): Promise<Related[]> {
  const { message, findings } = analysed;
  if (!mayBearOnAnything(analysed, openings)) return [];
  const { at, thread } = message;
  const near = await openNear(mind.store, {
    at,
    thread,
    parties: partiesTo(message),
    kinds: kindsInAnyChat(analysed, openings),
  });
  const open = [];
  for (const noticing of near) {
    const isBefore = noticing.arrivedAt <= at && !noticing.sources.some((source) => sameSource(source, message));
    const one = isBefore && (await withItsMessage(mind, noticing));
    if (one) open.push(one);
  }
  const sums = findings.sentences.flatMap((one) => one.sums).map((sum) => centsOf(wordsAt(message, sum)));
  const whole = `${message.subject ?? ""} ${message.text}`;
  const related: Related[] = [];
  for (const { noticing, words, amount, side } of candidatesAmong(open, analysed, openings)) {
    const sum =
      amount === undefined || sums.length === 0 ? undefined : sums.includes(centsOf(amount)) ? "same" : "other";
    const isOtherTrip = noticing.kind === "travel" && namesOtherTrip(words, whole);
    const isEcho = echoes(words, whole);
    related.push({ noticing, relations: await mind.extractor.compare(side, later), sum, isOtherTrip, isEcho });
  }
  return related;
}

/** For a reaction that answers a line. It needs no linking. */
export async function asReaction(
  { store }: ExtractingContext,
  message: StoredMessage,
  analysed: AnalysedMessage,
  heard: Timeliness,
): Promise<Commit | undefined> {
  const marked = answersALine(message) ? await noticingsCiting(store, { ...message, id: message.replyTo }) : [];
  const answered = answeredBy(analysed, marked);
  if (answered.length === 0) return undefined;
  return async (moment) => {
    await saveFindings(moment.store, message, remarkOn(analysed, answered, false), analysed.findings);
    await saveAll(moment, answered, marked, heard);
  };
}

/** A question that is put to Insula is not the owner's to answer. */
export function withoutPing({ settings }: ExtractingContext, message: StoredMessage, openings: Opening[]): Opening[] {
  const isPing = message.source !== "mail" && mentionOf(settings).test(message.text);
  return openings.filter(({ kind }) => !isPing || (kind !== "waiting" && kind !== "awaiting"));
}
