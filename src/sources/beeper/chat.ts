// Reading one chat on from where it was left.
import type BeeperDesktop from "@beeper/desktop-api";
import { NotFoundError } from "@beeper/desktop-api";
import type { Event } from "../../events/event.ts";
import { stableId } from "../../events/stable-id.ts";
import { eventsOf } from "./messages.ts";
import { type Account, type BeeperChat, type BeeperMessage, messageShape } from "./shapes.ts";

/** Where a chat has been read to. */
export interface ChatCursor {
  /** What the list of chats said of it then. */
  shown?: string;
  /** The time of its newest line. */
  at: number;
  /** Digests of what its newest page gave, so that reading that again gives only what is new. */
  seen?: string[];
  /** The older pages that are still unread. */
  gap?: { cursor: string; downTo: number };
  failures?: number;
}

interface ReadContext {
  client: BeeperDesktop;
  chat: BeeperChat;
  account?: Account;
  now: number;
  keptSince: number;
  signal: AbortSignal;
}

const shownOf = ({ lastActivity, preview }: BeeperChat): string =>
  stableId(lastActivity ?? 0, preview?.id ?? "").slice(0, 8);

export const isUnread = (chat: BeeperChat, mark?: ChatCursor): boolean =>
  Boolean(mark?.gap) || mark?.shown !== shownOf(chat);

const digestOf = (event: Event): string => stableId("id" in event ? event.id : "").slice(0, 8);

/** A reaction may mark a line that lies pages back. */
async function markedElsewhere(
  { client, chat, signal }: ReadContext,
  lines: BeeperMessage[],
  after: number,
): Promise<BeeperMessage[]> {
  const marked = lines.flatMap(({ type, timestamp, linkedMessageID: id }) =>
    type === "REACTION" && timestamp > after && id && !lines.some((line) => line.id === id) ? id : [],
  );
  const found = [];
  for (const id of new Set(marked)) {
    try {
      found.push(messageShape.safeParse(await client.messages.retrieve(id, { chatID: chat.id }, { signal })).data);
    } catch (error) {
      if (!(error instanceof NotFoundError)) throw error;
    }
  }
  return found.filter((line) => line !== undefined);
}

/** Reads one page: the next of those that are owed, or else the newest. `broken` counts lines that cannot be read. */
export async function readPage(
  context: ReadContext,
  mark: ChatCursor,
): Promise<{ events: Event[]; mark: ChatCursor; broken: number }> {
  const { client, chat, now, signal } = context;
  const { gap } = mark;
  const page = await client.messages.list(chat.id, gap && { cursor: gap.cursor, direction: "before" }, { signal });
  const lines = page.items.flatMap((item) => messageShape.safeParse(item).data ?? []);
  const downTo = gap?.downTo ?? mark.at;
  const marked = await markedElsewhere(context, lines, downTo);
  const kept = [...lines, ...marked].filter(({ timestamp }) => timestamp >= context.keptSince);
  const events = eventsOf(kept, { ...context, readUpTo: downTo });

  // The order within a page is not promised.
  const times = lines.map(({ timestamp }) => Math.min(timestamp, now));
  const cursor = page.hasMore && page.oldestCursor !== gap?.cursor && page.oldestCursor;
  const nextGap = cursor && Math.min(...times) >= downTo ? { cursor, downTo } : undefined;
  const broken = page.items.length - lines.length;
  if (gap) return { events, broken, mark: { ...mark, gap: nextGap, failures: undefined } };
  const shown = shownOf(chat);
  return {
    events: events.filter((event) => !mark.seen?.includes(digestOf(event))),
    broken: shown === mark.shown ? 0 : broken,
    mark: { shown, at: Math.max(mark.at, ...times), seen: events.map(digestOf), gap: nextGap },
  };
}
