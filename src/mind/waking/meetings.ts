import { rulesOf } from "../../drives/table.ts";
import { MINUTE } from "../../events/time.ts";
import { entriesStarting, nextStartAfter } from "../../store/heard/calendar.ts";
import type { StateContext } from "../moment.ts";
import { sense, worldOf } from "../sense.ts";

/** Tells the drives once of each calendar entry that starts soon, and returns when the next one will. */
export async function watchMeetings(moment: StateContext): Promise<number> {
  const { mind, store, now } = moment;
  const leadMs = mind.agent ? Math.ceil(rulesOf(worldOf(moment)).meetingMinutes * MINUTE) : 0;
  if (leadMs === 0) return Infinity;
  const firstAt = await nextStartAfter(store, now);
  if (firstAt > now + leadMs) return firstAt - leadMs;

  const soon = await entriesStarting(store, { since: now + 1, until: now + leadMs + 1 });
  const starts = soon
    .filter(({ allDay, cancelled, start }) => !allDay && !cancelled && !moment.drives.meetings?.includes(start))
    .map(({ start }) => start);
  if (starts.length > 0) sense(moment, { type: "meetings", starts: [...new Set(starts)] });
  return (await nextStartAfter(store, now + leadMs)) - leadMs;
}
