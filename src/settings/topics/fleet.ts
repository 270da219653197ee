import { z } from "zod";
import { commaList, type Topic, wholeNumber } from "../setting.ts";
import { MIND } from "./mind.ts";

export const FLEET = {
  databaseUrl: {
    env: ["INSULA_DATABASE_URL"],
    about: "PostgreSQL, for a fleet. `insula start` then only serves, and each `insula worker` steps.",
    expects: "postgres://user:password@host/database",
    schema: z
      .string()
      .regex(/^postgres(ql)?:\/\//)
      .refine((url) => URL.canParse(url.replace("@/", "@socket/")))
      .optional(),
    secret: true,
    needsRestart: true,
  },
  fleetKey: {
    env: ["INSULA_FLEET_KEY"],
    about: "The operator's key, which encrypts the owners' credentials.",
    expects: "32 or more random characters, such as the output of openssl rand -hex 32",
    schema: z.string().min(32).optional(),
    secret: true,
    needsRestart: true,
  },
  fleetOldKey: {
    env: ["INSULA_FLEET_OLD_KEY"],
    about: "The key that `fleetKey` replaces, until `insula owners rotate-key` has run.",
    expects: "the key that INSULA_FLEET_KEY was, of 32 or more characters",
    schema: z.string().min(32).optional(),
    secret: true,
    needsRestart: true,
  },
  fleetAllow: {
    env: ["INSULA_FLEET_ALLOW"],
    about: "Where the owners' settings may lead: `public`, hosts and ranges. Unset, nowhere.",
    ...commaList,
    needsRestart: true,
  },
  fleetDailyCapUsd: {
    ...MIND.dailyCapUsd,
    env: ["INSULA_FLEET_DAILY_CAP_USD"],
    about: "The most that models may cost for all owners together on a UTC day, in dollars.",
    schema: z.number().min(0).max(100_000_000),
    fallback: "100",
    needsRestart: true,
  },
  workerJobs: {
    env: ["INSULA_WORKER_JOBS"],
    about: "How many jobs a worker runs at once on each lane. The extracting lane runs 4 at most.",
    ...wholeNumber(1, 5000),
    fallback: "100",
    needsRestart: true,
  },
} satisfies Topic;
