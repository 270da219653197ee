import { applyInput, type DriveInput } from "../drives/inputs.ts";
import { withPaces } from "../drives/owner/checklist.ts";
import type { DriveWorld } from "../drives/table.ts";
import { type Event, isDriveEvent } from "../events/event.ts";
import { DAY } from "../events/time.ts";
import { markChanged } from "../store/mind/rhythms.ts";
import type { StateContext } from "./moment.ts";

const SOURCES = new Set(["mail", "calendar", "chats", "imessage", "exports"]);
// A program that posts messages is a source too, for as long as it keeps doing so.
const POSTED_LATELY_MS = 3 * DAY;

/** Unless the gate speaks, a source tells the drives nothing, and social must go on looking. */
function seesWhatWaits({ settings, mind, drives, now }: StateContext): boolean {
  if (settings.proactivity !== "notice") return false;
  if (settings.hasSources || now - (drives.arrivalAt ?? -Infinity) < POSTED_LATELY_MS) return true;
  return mind.listeners?.some(({ gives = "" }) => SOURCES.has(gives)) ?? false;
}

export function worldOf(moment: StateContext): DriveWorld {
  const { settings, mind } = moment;
  const { driveRules: rules, seed, zone, quietHours, dailyWakes } = settings;
  const drives = withPaces(settings.drives, checklistListener(moment) && moment.drives.paces);
  const hasAgent = mind.agent !== undefined;
  return { drives, rules, seed, zone, quietHours, dailyWakes, hasAgent, seesWhatWaits: seesWhatWaits(moment) };
}

export function sense(moment: StateContext, input: DriveInput): void {
  moment.drives = applyInput(moment.drives, input, moment.now, worldOf(moment));
}

/** The listener whose cursor is the agent's checklist, as it was last read. */
export const CHECKLIST = "checklist";

export const checklistListener = ({ mind }: StateContext) => mind.listeners?.find(({ name }) => name === CHECKLIST);

/** Tells the model's rhythms and the drives that something has come. */
export async function senseArrival(moment: StateContext, event: Event): Promise<void> {
  const { mind, store, now } = moment;
  if (mind.model && !isDriveEvent(event)) await markChanged(store);
  if (mind.agent && (event.type === "message" || event.type === "calendar"))
    moment.drives = { ...moment.drives, arrivalAt: now };
  if (event.type === "message" && !event.fromOwner) sense(moment, event);
}
