import { HOUR } from "../../events/time.ts";
import { bestChance, genuine } from "../../extraction/findings.ts";
import { type AnalysedMessage, LIKELY, type Opening } from "../analysed-message.ts";
import { type Kind, type Noticing, sameThread } from "../noticing.ts";
import { isSameParty } from "./link.ts";
import { sameClose } from "./subjects.ts";

/** The encoder judges no more than this many subjects for a message, so its cost does not grow with what is open. */
const MOST_CANDIDATES = 3;
const THERE_WITHIN_MS = 5 * HOUR;

/** The starts of a text's longer words and numbers: enough to rank by, in any of the languages. */
export const stemsOf = (text: string): Set<string> =>
  new Set(
    (
      text
        .slice(0, 1000)
        .toLowerCase()
        .match(/[\p{L}\p{N}]{4,}/gu) ?? []
    ).map((word) => word.slice(0, 5)),
  );

export const inCommon = (one: ReadonlySet<string>, other: ReadonlySet<string>): number =>
  [...one].filter((stem) => other.has(stem)).length;

/** An advertisement from the owner's bank settles nothing. */
export const mayBearOnAnything = ({ findings }: AnalysedMessage, openings: readonly Opening[]): boolean =>
  openings.length > 0 ||
  findings.unlabelled === "foreign" ||
  findings.unlabelled === "empty" ||
  (!findings.unlabelled && genuine(findings) >= LIKELY);

/** It says that something is done or off, which may be news of a subject in any chat. */
const reachesOtherChats = ({ findings }: AnalysedMessage): boolean =>
  bestChance(findings.sentences, "done", "withdrawn") >= LIKELY;

const ownerSaysDone = ({ message, findings }: AnalysedMessage): boolean =>
  message.fromOwner && bestChance(findings.sentences, "done") >= LIKELY;

/** The kinds that it may bear on wherever they arose. */
export const kindsInAnyChat = (analysed: AnalysedMessage, openings: readonly Opening[]): Kind[] => [
  ...(reachesOtherChats(analysed) ? (["deadline", "account", "promise", "waiting", "household"] as const) : []),
  ...(openings.some(({ kind }) => kind === "travel") || ownerSaysDone(analysed) ? (["travel"] as const) : []),
];

/** "At the gate" has no word in common with the boarding pass. */
const mayShowOwnerThere = (analysed: AnalysedMessage, { kind, closesAt }: Noticing): boolean =>
  (kind === "travel" || kind === "household") &&
  ownerSaysDone(analysed) &&
  (closesAt ?? analysed.message.at) - analysed.message.at < THERE_WITHIN_MS;

/** The few open subjects that a message most likely bears on. `words` are each one's subject and quote. */
export function candidatesAmong<Open extends { noticing: Noticing; words: string }>(
  open: readonly Open[],
  analysed: AnalysedMessage,
  openings: readonly Opening[],
): Open[] {
  const { message } = analysed;
  const stems = stemsOf(`${message.subject ?? ""} ${message.text}`);
  const speaksUp =
    openings.length > 0 ||
    (analysed.findings.sender?.service ?? 0) >= LIKELY ||
    bestChance(analysed.findings.sentences, "done", "withdrawn", "moved", "cancelled") >= 0.3;
  function rank({ noticing, words }: Open): number {
    const [party, thread] = [isSameParty(analysed, noticing), sameThread(noticing.place, message)];
    const shared = Math.min(4, inCommon(stems, stemsOf(words)));
    const close = openings.some((opening) => sameClose(noticing, opening) && (party || opening.kind === "travel"));
    const isAwaited = noticing.kind === "awaiting" && !message.fromOwner;
    const mayBear =
      close ||
      (party && (message.fromOwner || isAwaited || speaksUp || thread)) ||
      (thread && (isAwaited || noticing.kind === "conflict" || reachesOtherChats(analysed))) ||
      (shared > 0 && reachesOtherChats(analysed)) ||
      mayShowOwnerThere(analysed, noticing);
    return mayBear && noticing.kind !== "secret"
      ? 1 + 4 * Number(party) + 3 * Number(thread) + 4 * Number(close) + shared
      : 0;
  }
  return open
    .map((one) => ({ one, rank: rank(one) }))
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank || b.one.noticing.newestAt - a.one.noticing.newestAt)
    .slice(0, MOST_CANDIDATES)
    .map(({ one }) => one);
}

const tripNumbersIn = (text: string) =>
  (text.slice(0, 6000).match(/\b[A-Z]{2,3} ?\d{2,4}\b/g) ?? []).map((number) => number.replace(" ", ""));

export function namesOtherTrip(earlier: string, later: string): boolean {
  const [before, now] = [tripNumbersIn(earlier), tripNumbersIn(later)];
  return before.length > 0 && now.length > 0 && !before.some((number) => now.includes(number));
}

export function echoes(earlier: string, later: string): boolean {
  const stems = stemsOf(earlier);
  return stems.size >= 3 && inCommon(stems, stemsOf(later)) >= 0.7 * stems.size;
}
