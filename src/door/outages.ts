import { DAY } from "../events/time.ts";
import { agendaOf } from "../store/agenda.ts";
import { rowsOf } from "../store/rows.ts";
import type { SaidWord } from "../store/said/words.ts";
import type { Store } from "../store/store.ts";

export const FAILURES_WORTH_A_WORD = 3;
const MOST_TRIES_READ = 1000;

/** When a part last worked, as far as its last few tries show. Undefined while it is in a run of failures. */
async function lastWorkedAt(store: Store, part: string, tries: number): Promise<number | null | undefined> {
  if (part === "agent" || part === "push") {
    const acts = rowsOf(store, "outbox").select(["status", "ended_at"]);
    const ended = acts.where("kind", "=", part === "agent" ? "wake" : part).where("ended_at", "is not", null);
    const last = await ended.where("status", "!=", "withdrawn").orderBy("ended_at", "desc").limit(tries).execute();
    return last.find(({ status }) => status === "sent")?.ended_at;
  }
  if (part === "model") {
    const turns = rowsOf(store, "turns").select(["state", "starts_at"]).where("state", "in", ["done", "failed"]);
    const last = await turns.orderBy("starts_at", "desc").orderBy("seq", "desc").limit(tries).execute();
    return last.find(({ state }) => state === "done")?.starts_at;
  }
  const listener = rowsOf(store, "listeners").select("heard_at").where("name", "=", part).where("failures", "<", tries);
  return (await listener.executeTakeFirst())?.heard_at;
}

/**
 * Whether a word tells of an outage that has since ended. A part that comes and goes all day is told of once, so for
 * a day the word stands again whenever the part is down.
 */
export async function outageIsOver(store: Store, { origin, subject, at }: SaidWord, now: number): Promise<boolean> {
  if (origin !== "health") return false;
  const [, silent] = /^health:silence:(.*):[^:]*$/.exec(subject) ?? [];
  if (silent !== undefined) {
    const since = rowsOf(store, "messages").select("seq").where("at", ">", at).where("source", "=", silent);
    return (await since.limit(1).executeTakeFirst()) !== undefined;
  }
  const [, part] = /^health:(.*):[^:]*$/.exec(subject) ?? [];
  if (part === "extractor") return (await agendaOf(store)).extractorRestsUntil === null;
  const tries = now - at < DAY ? FAILURES_WORTH_A_WORD : MOST_TRIES_READ;
  return part !== undefined && ((await lastWorkedAt(store, part, tries)) ?? at) > at;
}
