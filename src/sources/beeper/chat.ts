// Reading one chat on from where it was left.
import type BeeperDesktop from "@beeper/desktop-api";
import { NotFoundError } from "@beeper/desktop-api";
import type { Event } from "../../events/event.ts";
import { stableId } from "../../events/stable-id.ts";
import { eventsOf } from "./lines.ts";
import { type Account, type Chat, type Line, lineShape } from "./shapes.ts";

/** Where a chat has been read to. */
export interface Mark {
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

interface Reading {
  client: BeeperDesktop;
  chat: Chat;
  account?: Account;
  now: number;
  keptSince: number;
  signal: AbortSignal;
}

const shownOf = ({ lastActivity, preview }: Chat): string => stableId(lastActivity ?? 0, preview?.id ?? "").slice(0, 8);

export const isUnread = (chat: Chat, mark?: Mark): boolean => Boolean(mark?.gap) || mark?.shown !== shownOf(chat);

const digestOf = (event: Event): string => stableId("id" in event ? event.id : "").slice(0, 8);

/** A reaction may mark a line that lies pages back. */
async function markedElsewhere({ client, chat, signal }: Reading, lines: Line[], after: number): Promise<Line[]> {
  const marked = lines.flatMap(({ type, timestamp, linkedMessageID: id }) =>
    type === "REACTION" && timestamp > after && id && !lines.some((line) => line.id === id) ? id : [],
  );
  const found = [];
  for (const id of new Set(marked)) {
    try {
      found.push(lineShape.safeParse(await client.messages.retrieve(id, { chatID: chat.id }, { signal })).data);
    } catch (error) {
      if (!(error instanceof NotFoundError)) throw error;
    }
  }
  return found.filter((line) => line !== undefined);
}

/** Reads one page: the next of those that are owed, or else the newest. `broken` counts lines that cannot be read. */
export async function readPage(reading: Reading, mark: Mark): Promise<{ events: Event[]; mark: Mark; broken: number }> {
  const { client, chat, now, signal } = reading;
  const { gap } = mark;
  const page = await client.messages.list(chat.id, gap && { cursor: gap.cursor, direction: "before" }, { signal });
  const lines = page.items.flatMap((item) => lineShape.safeParse(item).data ?? []);
  const downTo = gap?.downTo ?? mark.at;
  const marked = await markedElsewhere(reading, lines, downTo);
  const kept = [...lines, ...marked].filter(({ timestamp }) => timestamp >= reading.keptSince);
  const events = eventsOf(kept, { ...reading, readUpTo: downTo });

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
