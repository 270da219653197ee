import { contactName } from "../../store/heard/contacts.ts";
import type { StoredMessage } from "../../store/heard/messages.ts";
import type { Store } from "../../store/store.ts";

const MOST_LOOKED_UP = 6;

/** Names the other side as the owner's contacts do, so that their number and their address are one person. */
export async function withContacts(store: Store, message: StoredMessage): Promise<StoredMessage> {
  const { source, group, from, fromOwner, to = [] } = message;
  const contacts: string[] = [];
  for (const who of fromOwner ? to.slice(0, MOST_LOOKED_UP) : [from]) {
    const name = await contactName(store, who);
    if (name) contacts.push(name);
  }
  if (contacts.length === 0) return message;
  const threadName = message.threadName ?? (source === "mail" || group ? undefined : contacts[0]);
  return { ...message, threadName, ...(fromOwner ? { contacts } : { fromName: contacts[0] }) };
}
