import { z } from "zod";
import { driveRulesFrom, drivesFrom } from "../../drives/owner/settings.ts";
import { jsonOrText, type Topic, wholeNumber } from "../setting.ts";

const changes = z.record(z.string(), z.unknown()).optional();

export const DRIVES = {
  dailyWakes: {
    env: ["INSULA_DAILY_WAKES"],
    about: "The most wakes that an outside agent gets in a day.",
    ...wholeNumber(0, 10_000),
    fallback: "48",
  },
  drives: {
    env: ["INSULA_DRIVES"],
    about: "Changes to the drives, and drives of the owner's own.",
    expects: 'a JSON object like {"social": {"maxMinutes": 90}}',
    schema: changes.transform((given) => drivesFrom(given)),
    fromText: jsonOrText,
  },
  driveRules: {
    env: ["INSULA_DRIVE_RULES"],
    about: "Changes to the numbers that belong to no one drive.",
    expects: 'a JSON object like {"admittedMinutes": 20}',
    schema: changes.transform((given) => driveRulesFrom(given)),
    fromText: jsonOrText,
  },
  seed: {
    env: ["INSULA_SEED"],
    about: "What the drives' jitter is drawn from.",
    ...wholeNumber(0, 2 ** 31 - 1),
    fallback: "1",
  },
} satisfies Topic;
