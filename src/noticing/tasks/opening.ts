import { stableId } from "../../events/stable-id.ts";
import { DAY, HOUR } from "../../events/time.ts";
import { clipped, timeInWords } from "../claims.ts";
import { type Fact, settled, type Talk, type Task, type Timing } from "../facts.ts";
import { shared } from "../language/terms.ts";
import type { Noticing } from "../noticing.ts";
import { announcesChange, comingIn, type Reading } from "../reading/reading.ts";
import { bearingOn } from "./bearing.ts";
import { earliest, type Found } from "./found.ts";

const WAITS_MS = 7 * DAY;
const MOST_TERMS = 20;
const MOST_SOURCES = 12;
const THERE_SINCE_MS = 3 * HOUR;

function claimOf({ kind, gist }: Pick<Found, "kind" | "gist">, when: Timing | undefined): string {
  if (kind === "waiting" || !when) return gist.endsWith("”") ? gist : `${gist}.`;
  if (kind !== "deadline") return `${gist}${kind === "household" ? ":" : ""} ${timeInWords(when)}.`;
  return gist.endsWith("”") ? `${gist} Due ${timeInWords(when)}.` : `${gist} by ${timeInWords(when)}.`;
}

/** Where a weekday does not fit its date, the earlier of the two is the safe one. */
const closeOf = ({ at, day, otherDay = day }: Timing): number => at + Math.min(0, otherDay - day) * DAY;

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
  const { source, place, message } = reading;
  const id = stableId("task", source.source, source.id);
  const { kind, sentence, changed, owed, gist, parts, promised } = found;
  const line = clipped(sentence.text, 300);
  const noticing: Noticing = {
    id,
    kind,
    subject: id,
    claim: gist,
    line,
    sources: [source],
    place,
    arrivedAt: message.at,
    newestAt: message.at,
    closesAt: null,
    news: 0,
    changed,
  };
  // "I'll send it on Friday" is about whatever was said just before.
  const context = reading.terms.length < 3 ? (talk?.terms ?? []) : [];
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
  const line = found.sentence ? clipped(found.sentence.text, 300) : next.noticing.line;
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

function repeats(task: Task, found: Found, reading: Reading): boolean {
  const { kind, closesAt, place } = task.noticing;
  const { inThread, withParty, common, telling, names } = bearingOn(task, reading);
  const presence = task.owed === "presence";
  const apartMs = closesAt !== null && found.when ? Math.abs(closesAt - found.when.at) : undefined;
  if (presence && found.owed === "presence")
    return (
      kind === found.kind &&
      (withParty || names) &&
      ((apartMs ?? 0) < 6 * HOUR || (telling > 0 && (found.changed || announcesChange(reading))))
    );
  if (apartMs === 0 || (apartMs !== undefined && apartMs < DAY && (task.allDay || found.when?.minute === undefined)))
    return (names && (!found.promised || withParty)) || (withParty && (inThread || common > 0));
  if (apartMs !== undefined && kind !== "waiting")
    return (
      (withParty || names) &&
      (found.promised
        ? inThread && (common > 0 || reading.terms.length < 4)
        : (inThread && telling > 0 && reading.message.source === "mail") ||
          (announcesChange(reading) && (inThread || telling > (reading.sentences.length > 6 ? 2 : 0))))
    );
  if (found.promised)
    return inThread && reading.message.at - task.noticing.newestAt < 3 * DAY && (kind === "waiting" || common > 0);
  return (
    !task.noticing.settled &&
    withParty &&
    ((inThread && !place.group && (kind === "waiting" || reading.terms.length < 5)) || telling > 0)
  );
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
      : one.done && kind === "deadline" && !task.promised && shared(one.terms, task.terms).length >= 3,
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
    if (task.noticing.kind === "waiting")
      return (
        inThread &&
        !task.noticing.settled &&
        !changes &&
        reading.message.at - task.at < HOUR &&
        reading.sender === "person"
      );
    return (
      changes &&
      reading.sentences.length <= 8 &&
      (names || (withParty && (telling > 0 || (inThread && reading.terms.length < 6))))
    );
  });
  if (!task || latest.when.at === task.noticing.closesAt) return undefined;
  const { kind } = task.noticing;
  if (kind === "waiting") return moved(task, { ...latest, kind: "deadline", gist: task.gist }, reading);
  if (kind === "conflict" || kind === "secret") return undefined;
  return moved(task, { ...latest, kind, gist: task.gist, changed: kind === "travel" }, reading);
}
