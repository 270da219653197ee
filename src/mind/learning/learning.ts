import { UsageError } from "../../events/errors.ts";
import { stableId } from "../../events/stable-id.ts";
import { utc } from "../../events/time.ts";
import { type Instance, type Lesson, lessonWordsOf, weighed } from "../../gate/lessons.ts";
import type { AnalysedMessage } from "../../noticing/analysed-message.ts";
import { openSubject } from "../../noticing/linking/subjects.ts";
import { type Noticing, SURE_ENOUGH } from "../../noticing/noticing.ts";
import { nearestOpening } from "../../noticing/openings/nearest.ts";
import { type Cited, nameAt, restsOn, shortened } from "../../noticing/wording.ts";
import { flag } from "../../store/columns.ts";
import { messagesWithId } from "../../store/heard/messages.ts";
import { addLesson, lessonsOf, removeLesson, storedLessons } from "../../store/noticed/lessons.ts";
import { markNoticing, noticingRecord, noticingsCiting, saveNoticing } from "../../store/noticed/noticings.ts";
import { citedBy } from "../../store/noticed/worded.ts";
import { setVerdict } from "../../store/said/journal.ts";
import { wordsUnder } from "../../store/said/words.ts";
import type { Store } from "../../store/store.ts";
import type { StoreContext } from "../moment.ts";

const MOST_QUOTED = 300;
// What opened nothing by itself counts as just too unsure for the list, whatever its best sentence scored.
const JUST_UNLISTED = SURE_ENOUGH.listed - 0.05;

function instanceOf(noticing: Noticing, cited: readonly Cited[]): Instance {
  const { source, line } = restsOn(noticing, cited);
  const { fromOwner = false, subject = "" } = source?.type === "message" ? source : {};
  const { kind, place, newestAt: at } = noticing;
  const [words, subjectWords] = [
    lessonWordsOf(shortened(line, MOST_QUOTED)),
    lessonWordsOf(shortened(subject, MOST_QUOTED)),
  ];
  return { kind, person: place.person, fromOwner, words, subject: subjectWords, at };
}

/** How sure the gate takes a noticing to be. One that the owner opened, dated or asked for is beyond doubt. */
export const sureAfter = (lessons: readonly Lesson[], noticing: Noticing, cited: readonly Cited[]): number =>
  lessons.length === 0 || noticing.confirmed || noticing.asked
    ? noticing.sure
    : weighed(noticing.sure, instanceOf(noticing, cited), lessons);

export const lessonId = (verdict: Lesson["verdict"], noticing: string): string => stableId(verdict, noticing);

export async function learn(
  { store, now }: StoreContext,
  verdict: Lesson["verdict"],
  noticing: Noticing,
): Promise<void> {
  const { id, kind, place } = noticing;
  const { evidence, source, line } = restsOn(noticing, await citedBy(store, noticing));
  // Code finds a secret, and has no doubt to move.
  if (kind === "secret" || !evidence || source?.type !== "message") return;
  await addLesson(store, {
    id: lessonId(verdict, id),
    at: now,
    verdict,
    kind,
    person: place.person,
    name: nameAt(place),
    from_owner: flag(source.fromOwner),
    source: evidence.source,
    message: evidence.id,
    line: shortened(line, MOST_QUOTED) || null,
    subject: shortened(source.subject ?? "", MOST_QUOTED) || null,
  });
}

/** A verdict on a journal entry, which replaces any earlier one. False when there is no such entry. */
export async function giveVerdict(moment: StoreContext, entry: string, verdict: "right_call" | "wrong_call") {
  const { store, now } = moment;
  for (const { noticing: id } of await wordsUnder(store, entry)) {
    const kept = id && (await noticingRecord(store, id));
    if (kept && verdict === "wrong_call") await learn(moment, verdict, kept.noticing);
    else if (kept) await removeLesson(store, lessonId("wrong_call", id), now);
  }
  return setVerdict(store, entry, verdict);
}

async function theMessage(store: Store, id: string, source?: string) {
  const [message, other] = (await messagesWithId(store, id)).filter((one) => one.source === (source ?? one.source));
  if (other) throw new UsageError("Messages from two sources have that id. Name the source.");
  return message;
}

/** "You should have caught this". Gives the id of the loose end, or undefined when there is no such message. */
export async function shouldHaveCaught(moment: StoreContext, id: string, source?: string): Promise<string | undefined> {
  const { store, settings, now } = moment;
  const message = await theMessage(store, id, source);
  if (!message) return undefined;
  const open = [];
  for (const noticing of await noticingsCiting(store, message))
    if ((await noticingRecord(store, noticing.id))?.isOpenAt(now)) open.push(noticing);
  const findings = message.findings ?? { model: "", sentences: [] };
  const reading = { message, findings, known: false, zone: settings.zone };
  // It fades from today, however old its message is.
  const [noticing = { ...openSubject(reading, nearestOpening(reading, now), -1), newestAt: now }] = open.sort(
    (a, b) => b.sure - a.sure,
  );
  await saveNoticing(store, { ...noticing, sure: 1, confirmed: true }, now);
  await markNoticing(store, noticing.id, { done_at: null, done_news: null }, now);
  await removeLesson(store, lessonId("wrong_call", noticing.id), now);
  await learn(moment, "missed", noticing);
  return noticing.id;
}

/** What a message that opened nothing opens after all, because the owner said that one like it was missed. */
export async function caughtByLessons(store: Store, analysed: AnalysedMessage): Promise<Noticing[]> {
  const { message, findings } = analysed;
  const lessons = findings.sentences.length > 0 ? await lessonsOf(store) : [];
  if (!lessons.some(({ verdict }) => verdict === "missed")) return [];
  const opening = nearestOpening(analysed, message.at);
  const noticing = openSubject(analysed, { ...opening, sure: Math.min(opening.sure, JUST_UNLISTED) }, 0);
  return sureAfter(lessons, noticing, [message]) >= SURE_ENOUGH.listed ? [noticing] : [];
}

/** What was learned, newest first, in plain words. */
export const learned = async ({ store }: StoreContext) =>
  (await storedLessons(store)).map(({ id, at, verdict, name, from_owner, line, subject }) => {
    const like = `, and others like “${line}”${subject ? ` or with the subject “${subject}”` : ""}`;
    const about = `${from_owner ? `what you write to ${name}` : `messages from ${name}`}${line ? like : "."}`;
    const bar = verdict === "missed" ? "I need to be less sure" : "I need to be surer";
    return { id, at: utc(at), verdict, text: `${bar} before I speak of ${about}` };
  });

export type Learned = Awaited<ReturnType<typeof learned>>[number];
