import { subscriptions } from "../../store/app/subscriptions.ts";
import type { SpeakingContext, StoreContext } from "../moment.ts";
import { endFault, tellOfFault } from "./faults.ts";

const PART = "notifications";

/** Ends some sessions, and leaves a note if the last device that took pushes went with them. */
export async function signingOut<Result>(
  moment: SpeakingContext,
  end: () => Promise<Result>,
  why = "They ended when their device was signed out.",
): Promise<Result> {
  const before = await subscriptions(moment.store);
  const result = await end();
  if (before.length > 0 && (await subscriptions(moment.store)).length === 0) {
    await tellOfFault(moment, {
      part: PART,
      subject: `health:${PART}:${moment.now}`,
      via: "note",
      text: "No device gets notifications now, not even for a late dose. Turn them on again in Settings.",
      why,
    });
  }
  return result;
}

export const notificationsAreBack = (moment: StoreContext) => endFault(moment, PART);
