import type { Message } from "../../events/event.ts";
import { handleOf } from "../../events/people.ts";
import { DAY } from "../../events/time.ts";
import { writeDownErasure } from "../../store/keeping/erasure.ts";
import { dropBefore } from "../../store/keeping/expiry.ts";
import { dropWhere, takeUpLeaveOut } from "../../store/keeping/leaving-out.ts";
import { prune } from "../../store/keeping/prune.ts";
import type { Moment } from "../moment.ts";
import { dropRemovedCalendars } from "./calendars.ts";

/** Whether a message is from a sender or in a chat that the owner has left out, or is their own to only such people. */
export function leftOutBy(leaveOut: readonly string[]): (message: Message & { contacts?: string[] }) => boolean {
  const handles = new Set(leaveOut.map(handleOf));
  const listed = (who?: string) => {
    const handle = handleOf(who ?? "");
    return handles.has(handle) || (handle.includes("@") && handles.has(handle.slice(handle.lastIndexOf("@"))));
  };
  return ({ source, thread, threadName, from, fromName, fromOwner, to = [], cc = [], contacts = [] }) => {
    if (handles.size === 0) return false;
    if (source !== "mail" && [thread, threadName].some(listed)) return true;
    if (!fromOwner) return [from, fromName].some(listed);
    const recipients = [...to, ...cc];
    const named = recipients.filter(listed).length;
    return recipients.length > 0 && Math.max(named, contacts.filter(listed).length) === recipients.length;
  };
}

/** Drops all that is no longer to be kept. */
export async function tidy(moment: Moment): Promise<void> {
  const { store, settings, now } = moment;
  await prune(store, now);
  if (settings.keepDays) await dropBefore(store, now - settings.keepDays * DAY);
  await dropLeftOut(moment);
}

/** Drops what was stored before its calendar, chat or sender was left out of the settings. */
export async function dropLeftOut(moment: Moment): Promise<void> {
  const { mind, store, settings, now } = moment;
  const { leaveOut = [] } = settings;
  await dropRemovedCalendars(moment);
  // This reads every message, so only when the list is new.
  if (!(await takeUpLeaveOut(store, leaveOut)) || leaveOut.length === 0) return;
  await dropWhere(store, mind.facts, leftOutBy(leaveOut));
  await writeDownErasure(store, leaveOut.join(), now);
}
