import { setImmediate } from "node:timers/promises";
import { outcomesOf } from "../door/outcomes.ts";
import { toWire } from "../events/event.ts";
import { utc } from "../events/time.ts";
import { shownFindings } from "../extraction/shown.ts";
import type { MindAccess } from "../mind/access.ts";
import { listenerHealth } from "../mind/health/listeners.ts";
import { secondsToFetch, secondsToRead } from "../mind/listening/pace.ts";
import type { Moment } from "../mind/moment.ts";
import { unreadCount } from "../store/heard/inbox.ts";
import { lastMessages, messagesOfId } from "../store/heard/messages.ts";
import { syncsOf } from "../store/heard/syncs.ts";
import { indexSome, messagesMatching } from "../store/mind/search.ts";

export interface MessageSearch {
  limit: number;
  before?: { at: number; seq: number };
  /** Words that must all be there. */
  q?: string;
  id?: string;
}

/** The index is brought up to date in short transactions, so that a step can run between them. */
export async function findMessages(mind: MindAccess, { limit, before, q, id }: MessageSearch) {
  while (q && (await mind.look(({ store }) => indexSome(store)))) await setImmediate();
  const { total, messages, next, outcomes } = await mind.look(async ({ store }) => {
    const only = id ? messagesOfId(id) : q ? messagesMatching(store, q) : undefined;
    const page = await lastMessages(store, limit, before, only);
    return { ...page, outcomes: await outcomesOf(store, page.messages) };
  });
  const items = messages.map((message, index) => ({
    ...toWire(message),
    outcomes: outcomes[index] ?? [],
    id: message.id,
    remark: message.remark ?? null,
    findings: message.findings ? shownFindings(message, message.findings) : null,
  }));
  return { total, items, next };
}

export async function sourcesNow({ mind, store, now }: Moment) {
  const [syncs, backlog] = [await syncsOf(store, {}), await unreadCount(store)];
  const items = (await listenerHealth({ store, listeners: mind.listeners })).map((one) => {
    const sync = syncs.find(({ name, remaining }) => name === one.name && remaining > 0);
    return {
      ...one,
      heardAt: one.heardAt === null ? null : utc(one.heardAt),
      sync: sync ? { taken: sync.taken, remaining: sync.remaining, secondsLeft: secondsToFetch(sync, now) } : null,
    };
  });
  return { items, backlog, backlogSecondsLeft: secondsToRead(syncs, backlog, now) };
}
