import { z } from "zod";
import { UsageError } from "../../events/errors.ts";
import {
  DEFAULT_DRIVES,
  DEFAULT_RULES,
  type Drive,
  type DriveRules,
  type DriveTable,
  FOLLOW_UP,
  named,
  PLAIN_DRIVE,
  PLAIN_SENSES,
} from "../table.ts";
import { parsedSetting } from "./checked.ts";

const MINUTES_A_YEAR = 366 * 24 * 60;

const amount = z.number().min(0);
const minutes = amount.max(MINUTES_A_YEAR);
const wait = minutes.min(1);
const range = z.tuple([wait, wait]).refine(([least, most]) => least <= most, "give the shorter wait first");
const name = z.string().regex(/^[a-z][a-z0-9_-]{0,31}$/, "a name is a lower-case word of up to 32 characters");
const fields = z.record(z.string(), z.unknown());

const polled = { sensor: name, highest: amount.nullable(), everyMinutes: wait.nullable() };
const gain = z
  .strictObject({ from: amount, to: amount.optional(), slope: amount.max(1e6) })
  .refine(({ from, to }) => to === undefined || from < to, "`to` must be above `from`");
const gauge = { ...polled, calmUpTo: amount, gains: z.array(gain), standsMinutes: wait };

const sense = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("level"), ...gauge }),
  z.strictObject({ kind: z.literal("count"), ...gauge, newWithinMinutes: minutes, blindMinutes: wait }),
  z.strictObject({ kind: z.literal("alarm"), ...polled, atLeast: z.number().positive() }),
  z.strictObject({ kind: z.literal("drift"), sensor: name, gain: z.number().min(1).max(1e6), standsMinutes: wait }),
]);

const drive = z
  .strictObject({
    priority: z.number(),
    baseMinutes: minutes,
    idleMinutes: range.nullable(),
    maxMinutes: wait.nullable(),
    gapMinutes: minutes.positive(),
    stretch: z.number().min(1).max(10),
    backOffMinutes: range,
    holdMinutes: minutes,
    sense: sense.nullable(),
    rides: z.boolean(),
    putOffByWakes: z.boolean(),
    urgent: z.boolean(),
    wakesWhenCalm: z.boolean(),
    wakesInQuietHours: z.boolean(),
    prompt: z.string().min(1).max(2000),
    checklist: z.array(z.string().min(1).max(500)).max(50),
  })
  .refine(({ gapMinutes, maxMinutes }) => gapMinutes <= (maxMinutes ?? Infinity), {
    path: ["gapMinutes"],
    error: "it cannot be longer than maxMinutes",
  })
  .refine(({ idleMinutes, maxMinutes, sense }) => maxMinutes ?? idleMinutes ?? (!sense || sense.kind === "alarm"), {
    path: ["maxMinutes"],
    error: "this sensor quickens a wait, so the drive needs maxMinutes or idleMinutes",
  });

/** A sense of the same kind is changed field by field. One of another kind starts from that kind's defaults. */
function senseOver(base: Drive["sense"], change: unknown, where: string): unknown {
  if (change === undefined) return base;
  if (change === null) return null;
  const given = parsedSetting(fields, change, where);
  const kind = given.kind ?? base?.kind;
  return { ...(kind === base?.kind ? base : named(PLAIN_SENSES, String(kind))), ...given };
}

/**
 * The table with an owner's changes: under a drive's name, the fields to change, or `false` to remove it.
 * A new name adds a drive, which needs a prompt. Throws a UsageError that names the wrong setting.
 */
export function drivesFrom(settings: unknown): DriveTable {
  const drives = { ...DEFAULT_DRIVES };
  for (const [key, change] of Object.entries(parsedSetting(fields, settings ?? {}, "drives"))) {
    const where = `drives.${key.slice(0, 40)}`;
    const signal = parsedSetting(name, key.toLowerCase(), where);
    if (signal === FOLLOW_UP || signal === "quiet") throw new UsageError(`${where}: that name is taken; pick another`);
    if (change === false) {
      if (!named(drives, signal)) throw new UsageError(`${where}: there is no such drive to remove`);
      delete drives[signal];
      continue;
    }
    const base = named(DEFAULT_DRIVES, signal) ?? PLAIN_DRIVE;
    const given = parsedSetting(fields, change, where);
    if (base === PLAIN_DRIVE && given.prompt === undefined)
      throw new UsageError(
        `${where}: there is no such drive. Use one of ${Object.keys(drives).join(", ")}, or give a new one its prompt`,
      );
    const merged = { ...base, ...given, sense: senseOver(base.sense, given.sense, `${where}.sense`) };
    drives[signal] = parsedSetting(drive, merged, where);
  }
  return drives;
}

const times = z.number().min(1);

const rules = z.strictObject({
  keptShare: amount.max(1),
  admittedMinutes: wait,
  timeOutMinutes: wait,
  talkingMinutes: wait,
  stormMinutes: wait,
  meetingMinutes: minutes,
  retryFirstMinutes: wait,
  retryLongestMinutes: wait,
  floodTimes: times,
  floodLeastPerHour: times,
  spendTimes: times,
  spendLeastUsdPerHour: z.number().positive(),
  outputTimes: times,
  outputLeastLength: times,
  silenceTimes: times,
  silenceLeastHours: times,
  steadySilenceLeastHours: times,
  driftEvidence: times,
});

export const driveRulesFrom = (settings: unknown): DriveRules =>
  parsedSetting(rules, { ...DEFAULT_RULES, ...parsedSetting(fields, settings ?? {}, "driveRules") }, "driveRules");
