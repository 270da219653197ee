import { DAY } from "../events/time.ts";
import { agendaOf } from "../store/agenda.ts";
import { listenerRows } from "../store/heard/listeners.ts";
import { hasMessageAfter } from "../store/heard/messages.ts";
import { lastTriedTurns } from "../store/mind/turns.ts";
import { lastEndings } from "../store/said/outbox.ts";
import type { SaidWord } from "../store/said/words.ts";
import type { Store } from "../store/store.ts";

export const FAILURES_WORTH_A_WORD = 3;
const MOST_TRIES_READ = 1000;

/** When a part last worked, as far as its last few tries show. Undefined while it is in a run of failures. */
async function lastWorkedAt(store: Store, part: string, tries: number): Promise<number | null | undefined> {
  if (part === "agent" || part === "push") {
    const last = await lastEndings(store, part === "agent" ? "wake" : part, { most: tries });
    return last.find(({ status }) => status === "sent")?.endedAt;
  }
  if (part === "model") return (await lastTriedTurns(store, tries)).find(({ state }) => state === "done")?.startsAt;
  return (await listenerRows(store)).find(({ name, failures }) => name === part && failures < tries)?.heardAt;
}

/**
 * Whether a word tells of an outage that has since ended. A part that comes and goes all day is told of once, so for
 * a day the word stands again whenever the part is down.
 */
export async function outageIsOver(store: Store, { origin, subject, at }: SaidWord, now: number): Promise<boolean> {
  if (origin !== "health") return false;
  const [, silent] = /^health:silence:(.*):[^:]*$/.exec(subject) ?? [];
  if (silent !== undefined) return hasMessageAfter(store, silent, at);
  const [, part] = /^health:(.*):[^:]*$/.exec(subject) ?? [];
  if (part === "extractor") return (await agendaOf(store)).extractorRestsUntil === null;
  const tries = now - at < DAY ? FAILURES_WORTH_A_WORD : MOST_TRIES_READ;
  return part !== undefined && ((await lastWorkedAt(store, part, tries)) ?? at) > at;
}
