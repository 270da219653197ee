import { z } from "zod";
import { commaList, type Topic, webAddress, wholeNumber } from "../setting.ts";

export const DAEMON = {
  host: {
    env: ["INSULA_HOST"],
    about: "The address that the daemon listens on.",
    expects: "an IP address or a host name, with no port",
    schema: z.union([z.ipv6(), z.hostname()]),
    fallback: "127.0.0.1",
    needsRestart: true,
  },
  port: {
    env: ["INSULA_PORT"],
    about: "The port that the daemon listens on. 0 takes any free one.",
    ...wholeNumber(0, 65535),
    fallback: "7770",
    needsRestart: true,
  },
  token: {
    env: ["INSULA_TOKEN"],
    about: "The owner's token, in place of the one made at first start.",
    expects: "letters, digits and punctuation, with no spaces",
    schema: z
      .string()
      .regex(/^[!-~]+$/)
      .optional(),
    secret: true,
  },
  publicUrl: {
    env: ["INSULA_PUBLIC_URL"],
    about: "Where the owner's phone reaches the daemon. Its host and origin are let in.",
    ...webAddress,
  },
  allowedHosts: {
    env: ["INSULA_ALLOWED_HOSTS"],
    about: "Other names that the daemon is reached by, such as a container's.",
    ...commaList,
  },
  tickSeconds: {
    env: ["INSULA_TICK_SECONDS"],
    about: "How often an idle daemon steps, to show that it is healthy. It never moves a firing.",
    ...wholeNumber(1, 240),
    fallback: "60",
  },
  backupDays: {
    env: ["INSULA_BACKUP_DAYS"],
    about: "How long the daily backups are kept. 0 keeps none.",
    ...wholeNumber(0, 365),
    fallback: "7",
  },
} satisfies Topic;
