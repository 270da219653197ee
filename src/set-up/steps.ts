// `set-up` owns the steps that connect an account, a channel or a model. Each asks through an `Interview`, which is
// the terminal or the app, tries the real connection, and only then saves its settings. It never imports the store.
import type { Step } from "./answers.ts";
import { beeper } from "./beeper.ts";
import { calendar } from "./calendar.ts";
import { channel } from "./channel.ts";
import { contacts, folder, messages } from "./files.ts";
import type { Interview } from "./interview.ts";
import { folders, mail } from "./mail.ts";
import { model } from "./model.ts";
import { lastTwoWeeks, proactivity } from "./noticing.ts";
import { owner } from "./owner.ts";

/** Throws a UsageError that names the cause and the remedy. It saves nothing that it has not checked. */
export type Work = (ask: Interview) => Promise<void>;

export const WORK: Record<Step, Work[]> = {
  owner: [owner],
  mail: [mail],
  calendar: [calendar],
  messages: [messages],
  beeper: [beeper],
  channel: [channel],
  model: [model],
  noticing: [lastTwoWeeks, proactivity],
  folders: [folders],
  "watch-folder": [folder],
  contacts: [contacts],
};
