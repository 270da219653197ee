import { DAY } from "../../events/time.ts";
import { agentsWakesSince } from "../../store/app/looking-back.ts";
import { annotate, lastEndings } from "../../store/said/outbox.ts";
import { endFault, tellOfFault } from "../health/faults.ts";
import type { SpeakingContext, StoreContext } from "../moment.ts";

const PART = "agent's answers";

/** Wakes come hours apart, so a third would keep the owner waiting most of a day. */
const WORTH_A_WORD = 2;

export const NEVER_ANSWERED = "it took the wake and recorded no outcome; its model may be failing";

/** A wake that was sent is "admitted" in the outbox until the agent itself shows that it is "completed". */
export const recordProgress = ({ store }: StoreContext, at: number, progress: "admitted" | "completed") =>
  annotate(store, { kind: "wake", at }, progress);

export const onlyAdmitted = ({ status, detail }: { status: string; detail: string | null }): boolean =>
  status === "sent" && detail === "admitted";

/** Any outcome, however late, shows that the last wake reached a model that works. */
export async function completeAdmittedWake(moment: StoreContext): Promise<void> {
  const [ended] = await lastEndings(moment.store, "wake", { most: 1 });
  if (!ended || !onlyAdmitted(ended)) return;
  const [last] = (await agentsWakesSince(moment.store, moment.now - DAY)).sort((a, b) => b.at - a.at);
  if (last && onlyAdmitted(last)) await recordProgress(moment, last.at, "completed");
  await endFault(moment, PART);
}

/** For when a wake has just been admitted. One run of unanswered wakes is told of once, however long it grows. */
export async function tellOfUnansweredWakes(moment: SpeakingContext): Promise<void> {
  const [, ...earlier] = await lastEndings(moment.store, "wake", { most: WORTH_A_WORD + 2 });
  const unanswered = [...earlier.map(onlyAdmitted), false].indexOf(false);
  if (unanswered !== WORTH_A_WORD) return;
  await tellOfFault(moment, {
    part: PART,
    via: moment.mind.phone ? "push" : "note",
    text: "Your agent took two wakes in a row and answered neither. Its model may be failing: look at its log.",
    why: "An agent whose model fails cannot tell you so itself.",
  });
}
