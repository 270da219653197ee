import { deedInWords } from "../../door/journal.ts";
import { utc } from "../../events/time.ts";
import { MICROS_A_DOLLAR } from "../../store/mind/ledger.ts";
import { deedsOf, lastOwnWake, turnsOf } from "../../store/mind/turns.ts";
import { rowsOf } from "../../store/rows.ts";
import type { Moment } from "../moment.ts";
import { nextRhythmAt } from "./rhythms.ts";
import type { Brief } from "./turn.ts";

const whyOf = (brief: string) => (JSON.parse(brief) as Brief).why;

/** The turn that is queued or under way, when the last began, and when the next will if nothing else happens. */
export async function turnsNow(moment: Moment) {
  const { store, now } = moment;
  const open = turnsOf(store).where("state", "in", ["running", "waiting"]).orderBy("state").orderBy("starts_at");
  // One that waits with a detail has failed, and waits for its retry.
  const current = await open
    .where("starts_at", "<=", now)
    .where((eb) => eb("state", "=", "running").or("detail", "is", null))
    .executeTakeFirst();
  const next = await open.where("starts_at", ">", now).executeTakeFirst();
  const last = await lastOwnWake(store, now);
  const nextAt = Math.min(next?.startsAt ?? Infinity, await nextRhythmAt(moment));
  return {
    running: current && {
      id: current.id,
      at: utc(current.startsAt),
      state: current.state === "waiting" ? "queued" : "running",
      why: whyOf(current.brief),
    },
    lastWake: last && utc(last.startsAt),
    nextWake: nextAt === Infinity ? undefined : utc(nextAt),
  };
}

/** The last turns, newest first, the silent ones too. */
export async function lastTurns({ store, now }: Moment, most: number) {
  const turns = await turnsOf(store)
    .where("starts_at", "<=", now)
    .orderBy("starts_at", "desc")
    .orderBy("seq", "desc")
    .limit(most)
    .execute();
  if (turns.length === 0) return [];
  const ids = turns.map(({ id }) => id);
  const deeds = await deedsOf(store).where("deeds.turn", "in", ids).execute();
  const calls = await rowsOf(store, "ledger").select(["turn", "micros"]).where("turn", "in", ids).execute();
  const entries = await rowsOf(store, "journal").select("id").where("id", "in", ids).execute();
  return turns.map(({ id, startsAt, reason, state, detail, brief }) => {
    const own = calls.filter(({ turn }) => turn === id);
    return {
      id,
      at: utc(startsAt),
      wake: reason,
      whyILooked: whyOf(brief),
      state,
      detail,
      did: deeds.filter(({ turn }) => turn === id).map(deedInWords),
      hasEntry: entries.some((entry) => entry.id === id),
      calls: own.length,
      usd: own.reduce((sum, { micros }) => sum + micros, 0) / MICROS_A_DOLLAR,
    };
  });
}
