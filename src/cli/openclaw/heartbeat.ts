import { clockFace, DAY, instantOf, MINUTE, minuteOf, wallTime } from "../../events/time.ts";
import type { OpenClawSettings } from "./files.ts";

// OpenClaw hands a wake to its model as data, beside a heartbeat prompt that knows nothing of it.
export const ON_WAKE =
  'If a system event begins "Insula woke you", it is the reason for this turn: attend to it as the insula skill says.';
export const OTHERWISE =
  "Follow the heartbeat monitor scratch when it is provided. If nothing needs attention, reply NO_REPLY.";

/** An agent's own heartbeat settings stand over the defaults, and adding either kind changes who has a heartbeat. */
export function heartbeatOf({ agents }: OpenClawSettings, id: string) {
  const [entry, shared] = [agents?.entries?.[id], agents?.defaults?.heartbeat];
  const own = entry && (entry.heartbeat || !shared);
  return { ...shared, ...entry?.heartbeat, path: ["agents", ...(own ? ["entries", id] : ["defaults"]), "heartbeat"] };
}

export const isOff = (every: unknown): boolean => Number.parseFloat(String(every)) === 0;

function zoneOr(name: string | undefined, otherwise: string): string {
  try {
    return name ? new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions().timeZone : otherwise;
  } catch {
    return otherwise;
  }
}

/** The `quietHours` that its heartbeat's active hours come to on the owner's clock today, if it has any. */
export function quietHoursOf(
  settings: OpenClawSettings,
  id: string,
  ownerZone: string,
  now: number,
): string | undefined {
  const { start = "", end = "", timezone } = heartbeatOf(settings, id).activeHours ?? {};
  const [from, until] = [minuteOf(start), end === "24:00" ? DAY / MINUTE : minuteOf(end)];
  if (from === undefined || until === undefined || from === until) return undefined;
  if (until - from === DAY / MINUTE) return "off";
  const host = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zone = timezone === "local" ? host : zoneOr(timezone, zoneOr(settings.agents?.defaults?.userTimezone, host));
  const { day } = wallTime(now, zone);
  const onOwnersClock = (minute: number) =>
    clockFace(wallTime(instantOf({ day, minute: minute % (DAY / MINUTE) }, zone), ownerZone).minute);
  return `${onOwnersClock(until)}-${onOwnersClock(from)}`;
}
