import { stableId } from "../../events/stable-id.ts";
import { DAY, HOUR } from "../../events/time.ts";
import { clipped, timeInWords } from "../claims.ts";
import { closeOf, type Fact, settled, type Talk, type Task, type Timing } from "../facts.ts";
import { shared } from "../language/terms.ts";
import { freshNoticing, LINE_CHARACTERS } from "../reading/fresh-noticing.ts";
import { announcesChange, comingIn, type Reading } from "../reading/reading.ts";
import { type Bearing, bearingOn } from "./bearing.ts";
import { earliest, type Found } from "./found.ts";

const WAITS_MS = 7 * DAY;
const MOST_TERMS = 20;
const MOST_SOURCES = 12;
const THERE_SINCE_MS = 3 * HOUR;
// Two times this close are one trip or one visit.
const SAME_OUTING_MS = 6 * HOUR;
const PROMISE_ANSWERS_MS = 3 * DAY;
/** With fewer terms than this, each kind of line has no subject of its own. */
const BRIEF_TERMS = { opening: 3, promise: 4, nudge: 5, change: 6 };
/** Past this many sentences, a message shares words with a task by chance. */
const LONG_SENTENCES = { repeat: 6, change: 8 };
const TERMS_THAT_SHOW_IT_DONE = 3;

function claimOf({ kind, gist }: Pick<Found, "kind" | "gist">, when: Timing | undefined): string {
  if (kind === "waiting" || !when) return gist.endsWith("”") ? gist : `${gist}.`;
  if (kind !== "deadline") return `${gist}${kind === "household" ? ":" : ""} ${timeInWords(when)}.`;
  return gist.endsWith("”") ? `${gist} Due ${timeInWords(when)}.` : `${gist} by ${timeInWords(when)}.`;
}

function withClose(task: Task, found: Pick<Found, "kind" | "gist" | "when">, at: number): Task {
  const closesAt = found.when ? closeOf(found.when) : null;
  const noticing = { ...task.noticing, kind: found.kind, closesAt, claim: claimOf(found, found.when) };
  return {
    ...task,
    noticing,
    gist: found.gist,
    allDay: found.when?.minute === undefined,
    expiresAt: closesAt === null ? at + WAITS_MS : closesAt + HOUR,
  };
}

function newTask(found: Found, reading: Reading, talk: Talk | undefined): Task {
  const { source, message } = reading;
  const id = stableId("task", source.source, source.id);
  const { kind, sentence, changed, owed, gist, parts, promised } = found;
  const noticing = { ...freshNoticing(reading, { id, kind, claim: gist, line: sentence.text }), changed };
  // "I'll send it on Friday" is about whatever was said just before.
  const context = reading.terms.length < BRIEF_TERMS.opening ? (talk?.terms ?? []) : [];
  const toOwner = reading.sentences.filter(({ to }) => to === "owner");
  const said = toOwner.length > 0 && !promised ? toOwner.flatMap(({ terms }) => terms) : reading.terms;
  const terms = [...new Set([...sentence.terms, ...reading.subjectTerms, ...said, ...context])].slice(0, MOST_TERMS);
  return withClose(
    {
      type: "task",
      id,
      at: message.at,
      expiresAt: 0,
      people: reading.people,
      terms,
      noticing,
      owed,
      gist,
      parts,
      promised,
    },
    found,
    message.at,
  );
}

function citing(task: Task, { source, message, terms }: Reading): Task {
  const { sources } = task.noticing;
  const cited = sources.length < MOST_SOURCES ? [...sources, source] : sources;
  return {
    ...task,
    terms: [...new Set([...task.terms, ...terms])].slice(0, MOST_TERMS),
    noticing: { ...task.noticing, sources: cited, newestAt: message.at },
  };
}

/** The same subject, with a new close. */
function moved(
  task: Task,
  found: Pick<Found, "kind" | "gist" | "when" | "changed"> & Partial<Found>,
  reading: Reading,
): Task {
  const next = withClose(citing(task, reading), found, reading.message.at);
  const line = found.sentence ? clipped(found.sentence.text, LINE_CHARACTERS) : next.noticing.line;
  return {
    ...next,
    noticing: {
      ...next.noticing,
      line,
      changed: found.changed,
      arrivedAt: reading.message.at,
      news: task.noticing.news + 1,
      settled: undefined,
    },
  };
}

/** It names another time than the task's, and is still about that task. */
function givesAnotherClose(found: Found, reading: Reading, bearing: Bearing): boolean {
  const { inThread, withParty, common, telling, names } = bearing;
  if (!withParty && !names) return false;
  if (found.promised) return inThread && (common > 0 || reading.terms.length < BRIEF_TERMS.promise);
  if (inThread && telling > 0 && reading.message.source === "mail") return true;
  const byChance = reading.sentences.length > LONG_SENTENCES.repeat ? 2 : 0;
  return announcesChange(reading) && (inThread || telling > byChance);
}

const serviceNumbers = (text: string): string[] =>
  (text.match(/\b[A-Z]{2} ?\d{2,4}\b/g) ?? []).map((number) => number.replace(" ", ""));

/** Flight KS 892 is not a change to flight KS 258, however much else the two have in common. */
function namesAnotherService({ noticing, gist }: Task, { message }: Reading): boolean {
  const known = serviceNumbers(`${noticing.place.title ?? ""} ${noticing.line} ${gist}`);
  const booked = (message.bookings ?? []).map(({ title }) => title);
  const named = serviceNumbers([message.subject, ...booked, message.text.slice(0, 3000)].join(" "));
  return known.length > 0 && named.length > 0 && shared(known, named).length === 0;
}

function repeats(task: Task, found: Found, reading: Reading): boolean {
  const { kind, closesAt, place } = task.noticing;
  const bearing = bearingOn(task, reading);
  const { inThread, withParty, common, telling, names } = bearing;
  const apartMs = closesAt !== null && found.when ? Math.abs(closesAt - found.when.at) : undefined;
  if (task.owed === "presence" && found.owed === "presence") {
    if (namesAnotherService(task, reading)) return false;
    const movesIt = telling > 0 && (found.changed || announcesChange(reading));
    return kind === found.kind && (withParty || names) && ((apartMs ?? 0) < SAME_OUTING_MS || movesIt);
  }
  const untimed = task.allDay || found.when?.minute === undefined;
  const sameClose = apartMs === 0 || (apartMs !== undefined && apartMs < DAY && untimed);
  if (sameClose) return (names && (!found.promised || withParty)) || (withParty && (inThread || common > 0));
  if (apartMs !== undefined && kind !== "waiting") return givesAnotherClose(found, reading, bearing);
  if (found.promised) {
    const soonAfter = reading.message.at - task.noticing.newestAt < PROMISE_ANSWERS_MS;
    return inThread && soonAfter && (kind === "waiting" || common > 0);
  }
  const nudges = inThread && !place.group && (kind === "waiting" || reading.terms.length < BRIEF_TERMS.nudge);
  return !task.noticing.settled && withParty && (nudges || telling > 0);
}

function merged(task: Task, found: Found, reading: Reading): Task {
  const { kind, closesAt, changed } = task.noticing;
  const at = found.when?.at;
  if (at === undefined || found.kind === "waiting" || (task.owed === "presence" && found.owed !== "presence"))
    return citing(task, reading);
  if (kind === "waiting" || (task.owed !== "presence" && found.owed === "presence"))
    return { ...moved(task, found, reading), owed: found.owed, promised: found.promised };
  // Saying "tonight" of something due on Friday does not make it due tonight.
  if (found.promised && !task.promised && at <= (closesAt ?? at) + (found.when?.minute === undefined ? DAY : 0))
    return { ...citing(task, reading), acknowledgedAt: reading.message.at };
  const sameClose = at === closesAt || (found.when?.minute === undefined && Math.abs(at - (closesAt ?? 0)) < DAY);
  if (found.kind === "travel" && !found.changed)
    return sameClose || at > (closesAt ?? 0)
      ? citing(task, reading)
      : withClose(citing(task, reading), found, reading.message.at);
  if (sameClose && (changed || !found.changed)) return citing(task, reading);
  return moved(task, found, reading);
}

/** The owner said, a moment before the alert came, that they are already there. */
function overtaken(task: Task, open: readonly Fact[]): Task {
  const { kind, closesAt } = task.noticing;
  const whereabouts = kind === "travel" ? "travelling" : "home";
  const lines = open.flatMap((fact) =>
    fact.type === "talk" && fact.owner && task.at - fact.owner.at < THERE_SINCE_MS ? fact.owner : [],
  );
  const line = lines.find((one) =>
    task.owed === "presence"
      ? one.whereabouts === whereabouts && (closesAt ?? 0) - one.at < 2 * THERE_SINCE_MS
      : one.done &&
        kind === "deadline" &&
        !task.promised &&
        shared(one.terms, task.terms).length >= TERMS_THAT_SHOW_IT_DONE,
  );
  return line ? settled(task, "answered", line.source) : task;
}

/** A new task, or the open one that the message repeats or changes. A reworded reminder is nothing new. */
export function taskFor(found: Found, reading: Reading, open: readonly Fact[], talk: Talk | undefined): Task {
  const earlier = open.filter((fact) => fact.type === "task").findLast((task) => repeats(task, found, reading));
  return earlier ? merged(earlier, found, reading) : overtaken(newTask(found, reading, talk), open);
}

/** A line that only gives an open task its time, or a new one: "by Friday pls", "make that Monday". */
export function retimedBy(reading: Reading, tasks: readonly Task[]): Task | undefined {
  const times = reading.sentences.flatMap((sentence) =>
    comingIn(sentence, reading).map((when) => ({ sentence, when })),
  );
  const changes = times.length > 0 && announcesChange(reading);
  const latest = earliest(times.filter(({ when }) => changes || when.role === "by"));
  if (!latest) return undefined;
  const task = tasks.findLast((task) => {
    const { inThread, withParty, telling, names } = bearingOn(task, reading);
    if (task.noticing.kind === "waiting") {
      const addsToIt = inThread && reading.sender === "person" && reading.message.at - task.at < HOUR;
      return addsToIt && !task.noticing.settled && !changes;
    }
    const brieflyInThread = inThread && reading.terms.length < BRIEF_TERMS.change;
    const aboutIt = names || (withParty && (telling > 0 || brieflyInThread));
    return changes && aboutIt && reading.sentences.length <= LONG_SENTENCES.change;
  });
  if (!task || latest.when.at === task.noticing.closesAt) return undefined;
  const { kind } = task.noticing;
  if (kind === "waiting") return moved(task, { ...latest, kind: "deadline", gist: task.gist }, reading);
  if (kind === "conflict" || kind === "secret") return undefined;
  return moved(task, { ...latest, kind, gist: task.gist, changed: kind === "travel" }, reading);
}
