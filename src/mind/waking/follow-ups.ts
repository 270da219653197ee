import { UsageError } from "../../events/errors.ts";
import { stableId } from "../../events/stable-id.ts";
import { DAY, MINUTE, utc } from "../../events/time.ts";
import { addFollowUp, type FollowUp, takeDueFollowUps, waitingFollowUps } from "../../store/drives/follow-ups.ts";
import type { SpeakingContext, StoreContext } from "../moment.ts";
import { cleaned } from "../quoting.ts";
import { MAY_BE_A_REPEAT, wasBeforeRestore } from "../restored.ts";
import { say } from "../say.ts";
import { sense } from "../sense.ts";

const MOST_WAITING = 200;
const FURTHEST_MS = 366 * DAY;
// An agent that works out "in an hour" twice gets two times a little apart.
const SAME_TIME_MS = 5 * MINUTE;

const wordsIn = (text: string) =>
  text
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join(" ") ?? text;

/** One follow-up scheduled twice is one. */
export async function scheduleFollowUp(
  { store, now }: StoreContext,
  dueAt: number,
  words: string,
): Promise<FollowUp & { duplicate: boolean }> {
  if (dueAt < now - MINUTE || dueAt > now + FURTHEST_MS)
    throw new UsageError(`at is ${utc(dueAt)}, and it is now ${utc(now)}. Give a time within the coming year.`);
  const about = cleaned(words);
  const waiting = await waitingFollowUps(store);
  const same = waiting.find(
    (one) => Math.abs(one.dueAt - dueAt) <= SAME_TIME_MS && wordsIn(one.about) === wordsIn(about),
  );
  if (same) return { ...same, duplicate: true };
  if (waiting.length >= MOST_WAITING)
    throw new UsageError(`${MOST_WAITING} follow-ups are waiting already. Schedule this one when some have passed.`);
  const followUp = { id: stableId("follow-up", dueAt, about), about, dueAt };
  await addFollowUp(store, followUp);
  return { ...followUp, duplicate: false };
}

export async function leaveFollowUpAsNote(
  moment: SpeakingContext,
  { id, about }: Omit<FollowUp, "dueAt">,
  why: string,
) {
  await say(moment, {
    origin: "follow-through",
    via: "note",
    text: `Your agent meant to follow this up now: ${about}`,
    subject: `follow-up:${id}`,
    entry: { wake: "follow-through", whyILooked: "A follow-up came due.", whatINoticed: about, why },
  });
}

/** Hands each due follow-up to the drives. With no agent to wake, the owner is left a note, so that none is lost. */
export async function raiseFollowUps(moment: SpeakingContext): Promise<void> {
  for (const followUp of await takeDueFollowUps(moment.store, moment.now)) {
    if (!moment.mind.agent) await leaveFollowUpAsNote(moment, followUp, "No agent is connected for me to wake.");
    else if (await wasBeforeRestore(moment, followUp.dueAt))
      await leaveFollowUpAsNote(moment, followUp, MAY_BE_A_REPEAT);
    else sense(moment, { type: "follow-up", about: followUp.about });
  }
}
