import { thoughts } from "../door/journal.ts";
import { utc } from "../events/time.ts";
import { doneIn } from "../mind/conversation/conversation.ts";
import { troubleOf } from "../mind/health/trouble.ts";
import type { Moment } from "../mind/moment.ts";
import { spentTodayUsd } from "../mind/spend/report.ts";
import { promises } from "../mind/tools/schedule.ts";
import { turnsNow } from "../mind/turns/views.ts";
import { runningWake, statusOf } from "../mind/waking/views.ts";
import { lineIn } from "../store/mind/conversation.ts";
import { standDowns } from "../store/mind/stand-downs.ts";
import type { JournalQuery } from "../store/said/journal.ts";

const inOrder = (...times: (string | null | undefined)[]) =>
  times.flatMap((at) => at ?? []).sort((a, b) => Date.parse(a) - Date.parse(b));

/** An outside agent's wakes and Insula's own turns, as one. */
export async function activity(moment: Moment) {
  const status = await statusOf(moment);
  const own = await turnsNow(moment);
  return {
    running: own.running ?? (await runningWake(moment)),
    lastWake: inOrder(status.last_wake, own.lastWake).at(-1) ?? null,
    nextWake: inOrder(status.next_wake, own.nextWake)[0] ?? null,
    quietUntil: status.quiet_until,
    spentTodayUsd: await spentTodayUsd(moment),
    trouble: await troubleOf(moment),
    signals: status.drive_pressures,
  };
}

export const journal = async ({ store }: Moment, { limit, ...which }: JournalQuery & { limit: number }) =>
  (await thoughts(store, limit, which)).map((entry) => ({ ...entry, at: utc(entry.at) }));

export const waitingPromises = async ({ store }: Moment) =>
  (await promises(store)).map(({ id, startsAt, brief }) => ({
    id,
    at: utc(startsAt),
    about: brief.about ?? "",
    chat: brief.chat ?? null,
  }));

export const chatsStoodDownFrom = async ({ store, now }: Moment) =>
  (await standDowns(store, now)).map(({ source, thread, untilAt, byOwner }) => ({
    source,
    thread,
    until: utc(untilAt),
    byOwner,
  }));

/** Undefined until the turn has answered. */
export async function answerOf(moment: Moment, turn: string) {
  const text = (await lineIn(moment.store, turn, "insula"))?.text;
  return text === undefined ? undefined : { text, did: await doneIn(moment, turn) };
}
