import { isDriveEvent } from "../events/event.ts";
import { calendarEntry, saveCalendarEntry } from "../store/heard/calendar.ts";
import { addToInbox, type Queued, takeFromInbox } from "../store/heard/inbox.ts";
import { citedMessage } from "../store/heard/messages.ts";
import { markChanged } from "../store/mind/rhythms.ts";
import { setCare, takeDose } from "./care/care.ts";
import { takePing } from "./chats/pings.ts";
import { isEcho } from "./chats/replies.ts";
import { takenAsOwnersWord } from "./conversation/own-chat.ts";
import { takeInstruction } from "./instructions/arrivals.ts";
import { heedRulesOn } from "./instructions/messages.ts";
import type { Moment, StoreContext } from "./moment.ts";
import { sense } from "./sense.ts";
import { takeCause } from "./waking/steer.ts";

// Keeps one transaction short when a whole mailbox arrives at once.
const MOST_IN_A_STEP = 100;

async function leaveForExtractor({ store, settings }: StoreContext, { event, heard }: Queued): Promise<void> {
  if (settings.proactivity !== "off") await addToInbox(store, event, heard === "live" ? "extract" : "backlog", heard);
}

/** Hands each event that ingest stored to the part of the mind that it is for. */
export async function takeArrivals(moment: Moment): Promise<void> {
  const { mind, store, now } = moment;
  for (const queued of await takeFromInbox(store, now, MOST_IN_A_STEP)) {
    const event = queued.event.type === "message" ? await citedMessage(store, queued.event) : queued.event;
    if (!event) continue;
    // The extractor failed on it, and all else has been done with it before.
    if (event.type === "message" && event.remark !== undefined) {
      await addToInbox(store, event, "extract", queued.heard);
      continue;
    }
    if (event.type === "message" && ((await takenAsOwnersWord(moment, event)) || (await isEcho(moment, event))))
      continue;
    if (mind.model && !isDriveEvent(event)) await markChanged(store);
    if (mind.agent && (event.type === "message" || event.type === "calendar"))
      moment.drives = { ...moment.drives, arrivalAt: now };
    switch (event.type) {
      case "message":
        if (!event.fromOwner) sense(moment, event);
        if (queued.heard !== "earlier") await heedRulesOn(moment, event);
        await leaveForExtractor(moment, queued);
        await takePing(moment, event);
        break;
      case "calendar": {
        // Folders are read in any order, so an old invitation may come after its cancellation.
        if (queued.heard === "earlier" && ((await calendarEntry(store, event.id))?.at ?? 0) > event.at) break;
        const entry = await saveCalendarEntry(store, event);
        if (entry && entry.end >= now) await leaveForExtractor(moment, { ...queued, event: entry });
        break;
      }
      case "instruction":
        await takeInstruction(moment, event);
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
