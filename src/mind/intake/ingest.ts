import { checkDriveEvent } from "../../drives/inputs.ts";
import { withPaces } from "../../drives/owner/checklist.ts";
import { forOwner, inLightOf } from "../../events/entries.ts";
import { UsageError } from "../../events/errors.ts";
import { type CalendarEntry, type Event, isDriveEvent, type Message } from "../../events/event.ts";
import { wroteIt } from "../../events/people.ts";
import { mayHoldABareSecret, messageWithoutSecrets, SECRET_CONTEXT, withoutSecrets } from "../../secrets/hide.ts";
import { careItems } from "../../store/care.ts";
import { storedDrives } from "../../store/drives/minds.ts";
import { entryAsLastHeard } from "../../store/heard/calendar.ts";
import { countCorrespondents } from "../../store/heard/correspondents.ts";
import { addToInbox, careInInbox } from "../../store/heard/inbox.ts";
import {
  addMessage,
  citedMessage,
  dropReceivedCopy,
  recentLines,
  type StoredMessage,
} from "../../store/heard/messages.ts";
import type { Store } from "../../store/store.ts";
import type { IngestCounts } from "../access.ts";
import type { Settings } from "../mind.ts";
import { withContacts } from "./contacts.ts";
import { leftOutBy } from "./left-out.ts";
import { storable } from "./storable.ts";
import { hasTwin } from "./twins.ts";

/** Undefined when the store holds it already. */
async function storeMessage(
  store: Store,
  { hasBeeper }: Settings,
  arrived: StoredMessage,
): Promise<StoredMessage | undefined> {
  // A reader sees one mail at a time, so it cannot tell that a reply with a new subject belongs to its parent.
  const parent = arrived.replyTo && (await citedMessage(store, { source: arrived.source, id: arrived.replyTo }));
  const given = parent ? { ...arrived, thread: parent.thread } : arrived;
  const span = { since: given.at - SECRET_CONTEXT.ms, until: given.at, most: SECRET_CONTEXT.lines };
  const message = messageWithoutSecrets(given, mayHoldABareSecret(given) ? await recentLines(store, given, span) : []);
  if (hasBeeper && message.source !== "mail" && (await hasTwin(store, message))) return undefined;
  const isOwnMail = message.fromOwner && message.source === "mail";
  const added =
    (await addMessage(store, message)) ||
    (isOwnMail && (await dropReceivedCopy(store, message)) && (await addMessage(store, message)));
  return added ? message : undefined;
}

async function checked(store: Store, settings: Settings, event: Exclude<Event, Message>): Promise<typeof event> {
  const paces = event.type === "outcome" || event.type === "boost" ? (await storedDrives(store))?.paces : undefined;
  if (isDriveEvent(event)) checkDriveEvent(event, withPaces(settings.drives, paces));
  if (event.type === "dose") {
    const known = [...(await careItems(store)).map((item) => item.id), ...(await careInInbox(store))];
    if (!known.includes(event.care))
      throw new UsageError(`dose: there is no care item "${event.care}". Send its care event first.`);
  }
  return withoutSecrets(event);
}

/** Gives each booking the time that it moves from, or the name of what it cancels. `earlier` is not yet in the store. */
async function withPast(store: Store, message: StoredMessage, earlier: Map<string, CalendarEntry>) {
  if (!message.bookings) return message;
  const bookings = [];
  for (const booking of message.bookings) {
    const known = earlier.get(booking.calendar) ?? (await entryAsLastHeard(store, booking.calendar));
    bookings.push(inLightOf(known, booking, message.at));
  }
  return { ...message, bookings };
}

/** Where an event goes once it is stored. */
type Onward = (arrival: Exclude<Event, Message> | StoredMessage) => Promise<void>;

export const asHistory =
  (store: Store): Onward =>
  async (arrival) => {
    if (arrival.type !== "message") await addToInbox(store, arrival);
  };

/** The only way in. It works inside the caller's transaction. */
export async function takeIn(
  store: Store,
  settings: Settings,
  events: readonly Event[],
  onward: Onward = (arrival) => addToInbox(store, arrival),
): Promise<IngestCounts> {
  // A secret may be known by the line before it, so lines go in as they were written.
  const inOrder = events.map(storable).sort((a, b) => a.at - b.at);
  const leftOut = leftOutBy(settings.leaveOut);
  // A mail's invitation comes right after it, and is left out with it.
  const leftOutEntries = new Set<string>();
  const entries = new Map<string, CalendarEntry>();
  const stored: StoredMessage[] = [];
  let duplicates = 0;
  // A mail that is moved comes again, and its invitation must not undo what later ones have changed.
  let repeated: Message | undefined;
  for (const event of inOrder) {
    if (event.type !== "calendar") repeated = undefined;
    if (event.type === "calendar") {
      if (repeated?.bookings && repeated.at === event.at) continue;
      const entry = leftOutEntries.has(event.id) ? undefined : forOwner(settings.owner, event);
      if (entry && !entry.answerFrom) entries.set(entry.id, entry);
      // An answer's mail may have been left out, and its words are not needed.
      if (entry) await onward(withoutSecrets(entry.answerFrom ? { ...entry, title: "", location: undefined } : entry));
      continue;
    }
    if (event.type !== "message") {
      await onward(await checked(store, settings, event));
      continue;
    }
    const given = { ...event, fromOwner: wroteIt(settings.owner, event) };
    const named = settings.hasContacts ? await withContacts(store, given) : given;
    if (leftOut.message(given) || leftOut.message(named)) {
      for (const { calendar } of event.bookings ?? []) leftOutEntries.add(calendar);
      continue;
    }
    const message = await storeMessage(store, settings, await withPast(store, leftOut.without(named), entries));
    if (!message) {
      duplicates += 1;
      repeated = event;
      continue;
    }
    stored.push(message);
    await onward(message);
  }
  await countCorrespondents(store, stored);
  return { accepted: events.length - duplicates, duplicates };
}
