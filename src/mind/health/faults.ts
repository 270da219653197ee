import { wallTime } from "../../events/time.ts";
import { markSubjectsDone } from "../../store/said/words.ts";
import type { SpeakingContext, StoreContext } from "../moment.ts";
import { say } from "../say.ts";

export { FAILURES_WORTH_A_WORD } from "../../door/outages.ts";

interface Fault {
  /** What is failing. */
  part: string;
  /** Without one, a part has one subject a day. */
  subject?: string;
  via: "note" | "push";
  text: string;
  why: string;
}

/** For when a run of failures becomes worth a word. A part that comes and goes all day is still one subject. */
export async function tellOfFault(moment: SpeakingContext, { part, subject, via, text, why }: Fault): Promise<void> {
  await say(moment, {
    origin: "health",
    via,
    text,
    subject: subject ?? `health:${part}:${wallTime(moment.now, moment.settings.zone).day}`,
    entry: { wake: "health", whyILooked: "A failure must not pass for a quiet day.", whatINoticed: text, why },
  });
}

/** Takes a fault off Today, for a part whose good health the store does not show. */
export async function endFault({ store, now }: StoreContext, part: string): Promise<void> {
  await markSubjectsDone(store, `health:${part}:`, now);
}
