import { MINUTE } from "../../events/time.ts";
import { type DriveState, type News, type TrackedDrive, trackedDrives } from "../state.ts";
import type { Drive, DriveWorld } from "../table.ts";

/** What Insula's own senses found: a word that the gate let through, or calendar entries that start soon. */
export type Noticed = { type: "told"; pushed: boolean } | { type: "meetings"; starts: number[] };

/** The drive that counts what is pending also counts what Insula sees for itself. */
const hasOwnSenses = ({ sense }: Drive): boolean => sense?.kind === "count" && sense.sensor === "pending";

export const seesForItself = ({ drive }: TrackedDrive, world: DriveWorld): boolean =>
  Boolean(world.seesWhatWaits) && hasOwnSenses(drive);

export const meetingsAhead = ({ track }: TrackedDrive, now: number): number[] =>
  (track.news?.meetings ?? []).filter((start) => start > now).sort((a, b) => a - b);

export const hasNews = (tracked: TrackedDrive, now: number): boolean =>
  Boolean(tracked.track.news?.words) || meetingsAhead(tracked, now).length > 0;

/** A push and a meeting are due at once. A note waits a little, so that those which come together share a wake. */
export function takeNoticed(draft: DriveState, noticed: Noticed, now: number, world: DriveWorld): void {
  if (noticed.type === "meetings")
    draft.meetings = [...(draft.meetings ?? []).filter((start) => start > now), ...noticed.starts];
  for (const tracked of trackedDrives(draft, world)) {
    const { drive, track } = tracked;
    if (!hasOwnSenses(drive) || drive.sense?.kind !== "count") continue;
    const isNote = noticed.type === "told" && !noticed.pushed;
    const dueAt = Math.min(track.news?.dueAt ?? Infinity, now + (isNote ? drive.sense.newWithinMinutes * MINUTE : 0));
    track.news =
      noticed.type === "told"
        ? { ...track.news, dueAt, words: (track.news?.words ?? 0) + 1, pushed: track.news?.pushed || noticed.pushed }
        : { ...track.news, dueAt, meetings: [...meetingsAhead(tracked, now), ...noticed.starts] };
  }
}

/** The news of a wake that never arrived, joined to what has come since. */
export const withUnheard = (since: News | undefined, unheard: News): News => ({
  ...since,
  words: (since?.words ?? 0) + (unheard.words ?? 0),
  meetings: [...(unheard.meetings ?? []), ...(since?.meetings ?? [])],
  output: since?.output ?? unheard.output,
});
