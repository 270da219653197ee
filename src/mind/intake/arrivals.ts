import { type CalendarEntry, type DriveEvent, isDriveEvent } from "../../events/event.ts";
import type { Findings } from "../../noticing/facts.ts";
import type { Noticing } from "../../noticing/noticing.ts";
import { entriesStarting, saveCalendarEntry } from "../../store/heard/calendar.ts";
import { acquaintanceWith } from "../../store/heard/correspondents.ts";
import { takeFromInbox } from "../../store/heard/inbox.ts";
import { remarkOn, type StoredMessage } from "../../store/heard/messages.ts";
import { markChanged } from "../../store/mind/rhythms.ts";
import { saveInstruction } from "../../store/noticed/instructions.ts";
import { saveNoticing } from "../../store/noticed/noticings.ts";
import { setCare, takeDose } from "../care/care.ts";
import { isEcho } from "../chats/replies.ts";
import type { Moment } from "../moment.ts";
import { leaveForModel } from "../noticer/batches.ts";
import { inPlaceOfModels } from "../noticer/subjects.ts";
import { takePing } from "../reasons/ping.ts";
import { takenAsOwnersWord } from "../today/own-chat.ts";
import { sense } from "../waking/signals.ts";
import { completeAdmittedWake } from "../waking/wakes.ts";

// Keeps one transaction short when a whole mailbox arrives at once.
const MOST_IN_A_STEP = 100;

// The noticer's language model is large, and is not loaded while proactivity is off.
const loadNoticer = () => import("../../noticing/noticer.ts");
type Noticer = Awaited<ReturnType<typeof loadNoticer>>;

type Save = (noticing: Noticing) => Promise<void>;

async function keep(moment: Moment, { facts, noticings }: Omit<Findings, "remark">, save: Save): Promise<void> {
  const { mind, store } = moment;
  for (const fact of facts) await mind.facts.keep(store, fact);
  for (const noticing of noticings) await save(mind.noticerModel ? await inPlaceOfModels(moment, noticing) : noticing);
}

/** A message that trips the noticer would otherwise fail every step after it, and with them every dose alert. */
function unlessItTrips<Result>({ mind }: Moment, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!mind.tripped) throw error;
    mind.tripped(error);
    return undefined;
  }
}

async function takeMessage(moment: Moment, noticer: Noticer, message: StoredMessage, save: Save): Promise<void> {
  const { mind, store, settings } = moment;
  const acquaintance = await acquaintanceWith(store, message.from);
  const reading = unlessItTrips(moment, () => noticer.readMessage(message, acquaintance, settings));
  const calendar: CalendarEntry[] = [];
  for (const span of reading?.calendarSpans ?? []) calendar.push(...(await entriesStarting(store, span)));
  const findings =
    reading &&
    unlessItTrips(moment, () => noticer.noticeMessage(reading, mind.facts.at(message.at), calendar, settings));
  if (findings) await keep(moment, findings, save);
  await remarkOn(store, message, findings?.remark ?? "The noticer failed on this message.");
}

/** Undefined while proactivity is off. */
export async function noticerFor({ mind, store, settings }: Moment): Promise<Noticer | undefined> {
  if (settings.proactivity === "off") return undefined;
  await mind.facts.catchUp(store);
  return loadNoticer();
}

export async function takeForNoticing(
  moment: Moment,
  noticer: Noticer | undefined,
  arrival: StoredMessage | CalendarEntry,
  save: Save = (noticing) => saveNoticing(moment.store, noticing, moment.now),
): Promise<void> {
  const { mind, store, settings } = moment;
  const event = arrival.type === "calendar" ? await saveCalendarEntry(store, arrival) : arrival;
  if (!noticer || !event) return;
  if (event.type === "message") return takeMessage(moment, noticer, event, save);
  const findings = unlessItTrips(moment, () => noticer.noticeEntry(event, mind.facts.at(event.at), settings));
  if (findings) await keep(moment, findings, save);
}

export async function takeCause(moment: Moment, event: DriveEvent) {
  if (event.type === "outcome") await completeAdmittedWake(moment, event);
  sense(moment, event);
}

/** Hands each event that ingest stored to the part of the mind that it is for. */
export async function takeArrivals(moment: Moment): Promise<void> {
  const { mind, store, now } = moment;
  const noticer = await noticerFor(moment);
  for (const event of await takeFromInbox(store, now, MOST_IN_A_STEP)) {
    if (event.type === "message" && ((await takenAsOwnersWord(moment, event)) || (await isEcho(moment, event))))
      continue;
    if (mind.model && !isDriveEvent(event)) await markChanged(store);
    switch (event.type) {
      case "message":
        if (!event.fromOwner) sense(moment, event);
        await takeForNoticing(moment, noticer, event);
        if (noticer && mind.noticerModel) await leaveForModel(moment, event);
        await takePing(moment, event);
        break;
      case "calendar":
        await takeForNoticing(moment, noticer, event);
        break;
      case "instruction":
        await saveInstruction(store, event);
        break;
      case "care":
        await setCare(moment, event);
        break;
      case "dose":
        await takeDose(moment, event);
        break;
      default:
        await takeCause(moment, event);
    }
  }
}
