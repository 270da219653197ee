import { UsageError } from "../../events/errors.ts";
import { DEFAULT_DRIVES, type Drive, type DriveTable, FOLLOW_UP, PLAIN_DRIVE, PLAIN_SENSES } from "../table.ts";

const FOUND = { fails: "failed", matches: "found a match", changes: "gave a new answer" };

interface Check {
  when: keyof typeof FOUND;
  prompt?: string;
  urgent?: boolean;
}

const driveFor = (name: string, { when, prompt, urgent = false }: Check): Drive => ({
  ...PLAIN_DRIVE,
  priority: urgent ? 8 : 6,
  baseMinutes: 0,
  maxMinutes: null,
  gapMinutes: 1,
  sense: { ...PLAIN_SENSES.alarm, sensor: name },
  urgent,
  wakesInQuietHours: urgent,
  prompt: prompt ?? "Find out whether it matters, and see to it if it does.",
  check: `The ${name} check ${FOUND[when]}.`,
});

/** Each check is a drive and a sensor of its own name, so it has a history, outcomes and a back-off like any other. */
export function withChecks(drives: DriveTable, checks: Record<string, Check>): DriveTable {
  const inUse = [...Object.entries(drives), ...Object.entries(DEFAULT_DRIVES)];
  const taken = [
    FOLLOW_UP,
    "manual",
    "quiet",
    "talking",
    ...inUse.flatMap(([name, { sense }]) => [name, sense?.sensor]),
  ];
  const added = Object.entries(checks).map(([name, check]) => {
    if (taken.includes(name)) throw new UsageError(`checks.${name}: a drive or a sensor has that name; pick another`);
    return [name, driveFor(name, check)];
  });
  return { ...drives, ...Object.fromEntries(added) };
}
