import { calendar, mail, messages, owner } from "./accounts.ts";
import type { STEPS } from "./answers.ts";
import { channel } from "./channel.ts";
import type { Interview } from "./interview.ts";
import { model } from "./model.ts";
import { lastTwoWeeks, proactivity } from "./noticing.ts";

/** Throws a UsageError that names the cause and the remedy. It saves nothing that it has not checked. */
export type Work = (ask: Interview) => Promise<void>;

/** The service runs commands, so it is the terminal's own. */
export const WORK: Record<Exclude<(typeof STEPS)[number], "service">, Work[]> = {
  owner: [owner],
  mail: [mail],
  calendar: [calendar],
  messages: [messages],
  channel: [channel],
  model: [model],
  noticing: [lastTwoWeeks, proactivity],
};
