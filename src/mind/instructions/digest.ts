import { HOUR } from "../../events/time.ts";
import { LIST_SENT, LIST_SUBJECT } from "../../store/said/words.ts";
import { inFull, listInWords, type Wordings } from "../loose-ends/in-words.ts";
import { looseEnds } from "../loose-ends/list.ts";
import type { SpeakingContext, StoreContext } from "../moment.ts";
import { wasBeforeRestore } from "../restored.ts";
import { say } from "../say.ts";

const MOST_OF_A_GROUP = 8;
// A morning's list is of no use by the evening, and the next one will come.
const STALE_AFTER_MS = 6 * HOUR;

/** Empty when there are none. */
export async function listToSend(moment: StoreContext): Promise<Wordings[]> {
  const list = await looseEnds(moment, { limit: MOST_OF_A_GROUP, only: ({ group }) => group !== "snoozed" });
  return listInWords(list, moment.now, moment.settings.zone);
}

export async function sendLooseEnds(moment: SpeakingContext, dueAt: number): Promise<void> {
  if (moment.now - dueAt > STALE_AFTER_MS || (await wasBeforeRestore(moment, dueAt))) return;
  const lines = await listToSend(moment);
  if (lines.length === 0) return;
  await say(moment, {
    origin: "reminder",
    via: "push",
    text: inFull(lines),
    subject: `${LIST_SUBJECT}${dueAt}`,
    cannotWait: true,
    isList: true,
    discreet: LIST_SENT,
    entry: {
      wake: "reminder",
      whyILooked: "You asked for your loose ends at this time.",
      whatINoticed: "Some are open.",
      why: "You asked.",
    },
  });
}
