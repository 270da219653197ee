import { DAY } from "../../events/time.ts";
import { queueErasure } from "../../store/keeping/erasure.ts";
import { dropBefore } from "../../store/keeping/expiry.ts";
import { sweep, takeUpLeaveOut } from "../../store/keeping/leaving-out.ts";
import { prune } from "../../store/keeping/prune.ts";
import { leftOutBy } from "../intake/left-out.ts";
import type { StoreContext } from "../moment.ts";

/** Drops all that is no longer to be kept. */
export async function tidy(moment: StoreContext): Promise<void> {
  const { store, settings, now } = moment;
  await prune(store, now);
  if (settings.keepDays) await dropBefore(store, now - settings.keepDays * DAY, now);
  await dropLeftOut(moment);
}

/** Drops what was stored before its chat or sender was left out of the settings. */
export async function dropLeftOut({ store, settings, now }: StoreContext): Promise<void> {
  const { leaveOut = [] } = settings;
  // This reads every message, so only when the list is new.
  if (!(await takeUpLeaveOut(store, leaveOut)) || leaveOut.length === 0) return;
  await sweep(store, leftOutBy(leaveOut));
  await queueErasure(store, leaveOut.join(), now);
}
