import type { Message } from "../../events/event.ts";
import { handleOf } from "../../events/people.ts";
import { DAY } from "../../events/time.ts";
import { dropBefore, dropWhere } from "../../store/keeping.ts";
import type { Moment } from "../moment.ts";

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

export async function dropExpired({ store, settings: { keepDays }, now }: Moment): Promise<void> {
  if (keepDays) await dropBefore(store, now - keepDays * DAY);
}

/** Drops what was stored before its chat or sender was left out. */
export async function dropLeftOut({ store, settings: { leaveOut } }: Moment): Promise<void> {
  if (leaveOut?.length) await dropWhere(store, leftOutBy(leaveOut));
}
