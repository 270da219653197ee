// What a second opinion may change. Each noticing is read afresh, since it may have changed while the model thought.

import { type AnalysedMessage, citationOf, isWith, type Opening, partiesTo } from "../../noticing/analysed-message.ts";
import { continueSubject, openSubject, sameClose } from "../../noticing/linking/subjects.ts";
import { type Noticing, SURE_ENOUGH } from "../../noticing/noticing.ts";
import { citedMessage, type StoredMessage, saveFindings } from "../../store/heard/messages.ts";
import { noticingsCiting, saveNoticing, storedNoticing } from "../../store/noticed/noticings.ts";
import { openNear } from "../../store/noticed/open.ts";
import type { StoreContext } from "../moment.ts";
import { clipped } from "../quoting.ts";
import type { ModelFinding, OpinionAnswer } from "./answer.ts";
import { BY_MODEL, isInDoubt } from "./doubts.ts";
import { openingFrom } from "./findings.ts";
import type { OpinionInput } from "./prompt.ts";
import { hideNamedSecrets } from "./secrets.ts";

const NOT_SHOWN = "was about what it was not shown";

/** The model may change or close what it opened, until the extractor or the owner is sure of it. */
const isModels = ({ id, sure, confirmed, ownDate }: Noticing) =>
  id.startsWith(BY_MODEL) && sure < SURE_ENOUGH.push && !confirmed && !ownDate;

const named = (messages: StoredMessage[], id: string) => messages.find((one) => clipped(one.id, 200) === id);

async function applyVerdict(
  { store, settings, now }: StoreContext,
  verdict: OpinionAnswer["verdicts"][number],
  shown: OpinionInput,
) {
  if (!verdict) return "was malformed";
  const asShown = shown.doubted.find(({ id }) => id === verdict.noticing);
  if (!asShown) return NOT_SHOWN;
  const noticing = await storedNoticing(store, asShown.id);
  if (noticing?.news !== asShown.news || !isInDoubt(noticing, settings.zone)) return undefined;
  const { news, sure } = noticing;
  const changes = verdict.holds
    ? { sure: Math.max(sure, SURE_ENOUGH.note), opinion: { news } }
    : { opinion: { news, veto: verdict.why_not } };
  await saveNoticing(store, { ...noticing, ...changes }, now);
  return undefined;
}

/** Code says what is one subject. In doubt it is, since a repeat costs more than a miss. */
async function twinOf(
  { store }: StoreContext,
  { message }: AnalysedMessage,
  opening: Opening,
  continues: string | undefined,
) {
  if (opening.kind === "secret") return undefined;
  const parties = partiesTo(message);
  const near = await openNear(store, { at: message.at, thread: message.thread, parties, kinds: [] });
  const isAgain = (one: Noticing) =>
    one.kind === opening.kind && (opening.closes ? sameClose(one, opening) : one.closesAt === null);
  const theirs = near.filter((one) => isWith(one.place, parties));
  return theirs.find((one) => one.id === continues && isModels(one)) ?? theirs.find(isAgain);
}

/** `taken` holds the messages that this answer has opened something on, which may open more. */
async function applyFinding(
  moment: StoreContext,
  found: ModelFinding | undefined,
  shown: OpinionInput,
  taken: Set<StoredMessage>,
) {
  const { store, settings, now } = moment;
  if (!found) return "was malformed";
  const asShown = named(shown.fresh, found.message);
  if (!asShown) return NOT_SHOWN;
  const message = await citedMessage(store, asShown);
  if (!message?.findings) return undefined;
  const opening = openingFrom(found, message, settings.zone);
  if (typeof opening === "string") return opening;
  const citing = await noticingsCiting(store, message);
  const isSecret = opening.kind === "secret";
  if (citing.some(({ kind }) => (kind === "secret" ? isSecret : !isSecret && !taken.has(asShown)))) return undefined;

  const reading = { message, findings: message.findings, known: false, zone: settings.zone };
  const twin = await twinOf(moment, reading, opening, found.continues);
  if (twin && (!isModels(twin) || citing.some(({ id }) => id === twin.id))) return undefined;
  const fresh = openSubject(reading, opening, citing.length);
  const id = BY_MODEL + fresh.id;
  const noticing = twin ? continueSubject(twin, reading, opening) : { ...fresh, id, subject: id };
  const isCalledOff = opening.change === "cancelled" && noticing.kind !== "travel" && noticing.kind !== "conflict";
  const settled = isCalledOff ? { how: "resolved" as const, by: citationOf(message) } : undefined;
  await saveNoticing(store, { ...noticing, settled, opinion: { news: noticing.news } }, now);
  await saveFindings(store, message, `A second opinion noticed it, as ${noticing.kind}.`, message.findings);
  if (!isSecret) taken.add(asShown);
  return undefined;
}

async function applySettling(
  { store, now }: StoreContext,
  said: OpinionAnswer["settled"][number],
  shown: OpinionInput,
) {
  if (!said) return "was malformed";
  const by = named(shown.fresh, said.by);
  if (!by || !shown.earlier.some(({ id }) => id === said.noticing)) return NOT_SHOWN;
  const noticing = await storedNoticing(store, said.noticing);
  // A stranger's message in the same batch settles nothing.
  if (noticing && isModels(noticing) && (by.fromOwner || isWith(noticing.place, partiesTo(by))))
    await saveNoticing(store, { ...noticing, settled: { how: "resolved", by: citationOf(by) } }, now);
  return undefined;
}

/** Gives the reason for each part of the answer that was dropped. */
export async function applyOpinion(
  moment: StoreContext,
  given: { answer: OpinionAnswer; shown: OpinionInput },
): Promise<string[]> {
  const { answer, shown } = await hideNamedSecrets(moment, given);
  const dropped: (string | undefined)[] = [];
  const taken = new Set<StoredMessage>();
  for (const verdict of answer.verdicts) dropped.push(await applyVerdict(moment, verdict, shown));
  for (const found of answer.found) dropped.push(await applyFinding(moment, found, shown, taken));
  for (const said of answer.settled) dropped.push(await applySettling(moment, said, shown));
  return dropped.filter((reason) => reason !== undefined);
}
