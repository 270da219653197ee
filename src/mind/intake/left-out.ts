import type { Message } from "../../events/event.ts";
import { handleOf } from "../../events/people.ts";
import { stableId } from "../../events/stable-id.ts";

/** What stands for a left-out person among the recipients of a message that is kept. */
const SOMEONE = "(left out)";
const VEIL = "digest:";

/** An entry of the list that still matches, and names nobody. An export carries these. */
export const hashedEntry = (entry: string): string =>
  entry.startsWith(VEIL) ? entry : VEIL + stableId("left out", handleOf(entry));

/** "ann@a.example.com" also goes by "@a.example.com", "@example.com" and "@com". */
function namesOf(who: string): string[] {
  const handle = handleOf(who);
  const labels = handle.includes("@") ? handle.slice(handle.lastIndexOf("@") + 1).split(".") : [];
  return [handle, ...labels.slice(-8).map((_, from, last) => `@${last.slice(from).join(".")}`)];
}

/** The owner's `leaveOut` setting, as questions about people and messages. */
export function leftOutBy(leaveOut: readonly string[] = []) {
  const entries = new Set(leaveOut.map(hashedEntry));
  const person = (who?: string): boolean =>
    entries.size > 0 && who !== undefined && namesOf(who).some((name) => entries.has(hashedEntry(name)));
  return {
    person,

    /** It is from a sender or in a chat that is left out, forwards such a sender, or is the owner's own to only such people. */
    message(message: Message & { contacts?: string[] }): boolean {
      const { source, thread, threadName, from, fromName, fromOwner, to = [], cc = [], contacts = [] } = message;
      if (entries.size === 0) return false;
      if ([message.forwarded?.from, message.forwarded?.fromName].some(person)) return true;
      if (source !== "mail" && [thread, threadName].some(person)) return true;
      if (!fromOwner) return [from, fromName].some(person);
      const recipients = [...to, ...cc];
      const named = recipients.filter((who) => who === SOMEONE || person(who)).length;
      return recipients.length > 0 && Math.max(named, contacts.filter(person).length) === recipients.length;
    },

    /** A message that is kept, less the left-out among its recipients. It is the same object where there are none. */
    without<Kept extends Message>(message: Kept): Kept {
      const { to, cc } = message;
      if (!to?.some(person) && !cc?.some(person)) return message;
      const masked = (list?: string[]) => list?.map((who) => (person(who) ? SOMEONE : who));
      return { ...message, to: masked(to), cc: masked(cc) };
    },
  };
}
