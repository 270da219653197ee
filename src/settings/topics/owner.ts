import { z } from "zod";
import type { QuietHours } from "../../events/quiet-hours.ts";
import { minuteOf, timeZoneNamed } from "../../events/time.ts";
import { PROACTIVITIES } from "../../mind/mind.ts";
import { commaList, oneOf, type Topic } from "../setting.ts";

function quietHoursIn(text: string, context: z.RefinementCtx): QuietHours | null {
  if (text.toLowerCase() === "off") return null;
  const [start, end, ...more] = text.split(/\s*[-–]\s*/).map((time) => (time === "24:00" ? 0 : minuteOf(time)));
  if (start !== undefined && end !== undefined && start !== end && more.length === 0) return { start, end };
  context.addIssue("not a range");
  return z.NEVER;
}

function zoneIn(text: string, context: z.RefinementCtx): string {
  try {
    return timeZoneNamed(text, "tz");
  } catch {
    context.addIssue("not a zone");
    return z.NEVER;
  }
}

export const OWNER = {
  owner: {
    env: ["INSULA_OWNER"],
    about: "The owner's names, addresses and numbers. The first name is what others call them.",
    ...commaList,
  },
  tz: {
    env: ["INSULA_TZ"],
    about: "The owner's time zone.",
    expects: "an IANA time zone like America/Chicago",
    schema: z.string().transform(zoneIn),
    fallback: () => Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC",
  },
  proactivity: {
    env: ["INSULA_PROACTIVITY", "EDWARD_PROACTIVITY"],
    about: "Whether messages are noticed: `off`, `shadow` (decide, but say nothing) or `notice`.",
    ...oneOf(PROACTIVITIES),
    fallback: "off",
  },
  quietHours: {
    env: ["INSULA_QUIET_HOURS"],
    about: "When pushes wait, and only trouble and follow-ups wake an agent. `off` for never.",
    expects: 'a 24-hour range like "22:00-07:00", or to "off"',
    schema: z.string().transform(quietHoursIn),
    fallback: "22:00-07:00",
  },
} satisfies Topic;
