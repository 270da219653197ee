import { deedInWords } from "../../door/journal.ts";
import { utc } from "../../events/time.ts";
import { callsIn, MICROS_A_DOLLAR } from "../../store/mind/ledger.ts";
import { currentAndNextTurn, deedsIn, lastOwnWake, lastTurnsDueBy } from "../../store/mind/turns.ts";
import { entriesAmong } from "../../store/said/journal.ts";
import type { StateContext, StoreContext } from "../moment.ts";
import { nextRhythmAt } from "./rhythms.ts";
import type { Brief } from "./turn.ts";

const whyOf = (brief: string) => (JSON.parse(brief) as Brief).why;

/** The turn that is queued or under way, when the last began, and when the next will if nothing else happens. */
export async function turnsNow(moment: StateContext) {
  const { store, now } = moment;
  const { current, next } = await currentAndNextTurn(store, now);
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
export async function lastTurns({ store, now }: StoreContext, most: number) {
  const turns = await lastTurnsDueBy(store, now, most);
  if (turns.length === 0) return [];
  const ids = turns.map(({ id }) => id);
  const deeds = await deedsIn(store, ids);
  const calls = await callsIn(store, ids);
  const entries = await entriesAmong(store, ids);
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
      hasEntry: entries.has(id),
      calls: own.length,
      usd: own.reduce((sum, { micros }) => sum + micros, 0) / MICROS_A_DOLLAR,
    };
  });
}
