import { calendarEntry, saveCalendarEntry } from "../store/heard/calendar.ts";
import { addToInbox, takeFromInbox } from "../store/heard/inbox.ts";
import { citedMessage } from "../store/heard/messages.ts";
import { setCare, takeDose } from "./care/care.ts";
import { leaveForExtractor } from "./extracting/lane.ts";
import { takeInstruction } from "./instructions/arrivals.ts";
import type { Moment } from "./moment.ts";
import { sort } from "./pipeline.ts";
import { senseArrival } from "./sense.ts";
import { takeDriveEvent } from "./waking/steer.ts";

// Keeps one transaction short when a whole mailbox arrives at once.
const MOST_IN_A_STEP = 100;

/** Hands each event that ingest stored to the part of the mind that it is for. */
export async function takeArrivals(moment: Moment): Promise<void> {
  const { store, now } = moment;
  for (const queued of await takeFromInbox(store, now, MOST_IN_A_STEP)) {
    const event = queued.event.type === "message" ? await citedMessage(store, queued.event) : queued.event;
    if (!event) continue;
    // The extractor failed on it, and all else has been done with it before.
    if (event.type === "message" && event.remark !== undefined) {
      await addToInbox(store, event, "extract", queued.heard);
      continue;
    }
    if (event.type === "message") {
      await sort(moment, event, queued);
      continue;
    }
    await senseArrival(moment, event);
    switch (event.type) {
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
        await takeDriveEvent(moment, event);
    }
  }
}
