// What is worth a second opinion. All else stays on this machine.

import { ripeAt } from "../../gate/timing.ts";
import { isBeyondVeto } from "../../gate/veto.ts";
import { type Noticing, SURE_ENOUGH } from "../../noticing/noticing.ts";
import { nearestOpening } from "../../noticing/openings/nearest.ts";
import type { StoredMessage } from "../../store/heard/messages.ts";
import { noticingRecord, noticingsCiting } from "../../store/noticed/noticings.ts";
import type { StoreContext } from "../moment.ts";

/** Begins the id of a noticing that the second opinion opened. */
export const BY_MODEL = "model-";

// How far under the bar for the list a message still counts as a near miss.
const NEAR = 0.15;

/** The extractor is short of certain, and an opinion could change what is said. */
export function isInDoubt(noticing: Noticing, zone: string): boolean {
  const { sure, confirmed, asked, opinion, news, settled } = noticing;
  if (sure >= SURE_ENOUGH.push || confirmed || asked || settled || opinion?.news === news) return false;
  return Number.isFinite(ripeAt(noticing, zone)) && (sure < SURE_ENOUGH.note || !isBeyondVeto(noticing));
}

/** It opened nothing, and the extractor could not read it or nearly found something in it. */
function isUnclear(message: StoredMessage, zone: string): boolean {
  const { findings, fromOwner, at } = message;
  if (!findings || findings.unlabelled) return findings?.unlabelled === "foreign";
  // What the owner promises or asks with no time is only ever listed.
  const { sure, closes } = nearestOpening({ message, findings, known: false, zone }, at);
  return sure < SURE_ENOUGH.listed && sure >= SURE_ENOUGH.listed - NEAR && (!fromOwner || closes !== undefined);
}

/** The doubtful noticings that rest on a message, which are none for an unclear one. Undefined when it is in no doubt. */
export async function doubtsAbout({ store, settings, now }: StoreContext, message: StoredMessage) {
  const citing = await noticingsCiting(store, message);
  const doubted: Noticing[] = [];
  for (const noticing of citing.filter((one) => isInDoubt(one, settings.zone))) {
    const record = await noticingRecord(store, noticing.id);
    if (record?.isOpenAt(now)) doubted.push(noticing);
  }
  const isRead = citing.some(({ kind }) => kind !== "secret");
  return doubted.length > 0 || (!isRead && isUnclear(message, settings.zone)) ? doubted : undefined;
}
