import { z } from "zod";
import { UsageError } from "../../events/errors.ts";
import { instant } from "../../events/event.ts";
import { DAY, HOUR } from "../../events/time.ts";
import { dateAndTime } from "../../events/time-in-words.ts";
import { entriesDuring } from "../../store/heard/calendar.ts";
import { messagesWithId, type StoredMessage } from "../../store/heard/messages.ts";
import { indexMessages, searchMessages, sourcesOf } from "../../store/mind/search.ts";
import { standDown } from "../../store/mind/stand-downs.ts";
import { titleOf } from "../chats/chats.ts";
import { section, shownEntry, shownMessage } from "../quoting.ts";
import { commit, type Turn } from "../turns/turn.ts";
import { inTurn, recordDeed, required, tool } from "./tool.ts";

const MOST_CHARACTERS = 12_000;
// A wake may have been talked round, so what it decides alone wears off.
const OWN_STAND_DOWN_HOURS = { usual: 24, most: 7 * 24 };
const FOR_GOOD_HOURS = 100 * 366 * 24;

export const chatFields = {
  thread: z.string().min(1).max(1000).describe("A message's `thread`, exactly."),
  source: z
    .string()
    .max(100)
    .optional()
    .describe("Its `source`. Needed only when two sources share the thread's name."),
};

type Named = { thread?: string; source?: string };

/** What a turn asked for, within what it may see. */
function within({ policy: { sees, chat } }: Turn, { thread, source }: Named) {
  if (sees === "all") return thread === undefined ? undefined : { thread, source };
  if (chat && (thread ?? chat.thread) === chat.thread && (source ?? chat.source) === chat.source) return chat;
  throw new UsageError("Refused. This turn has one chat, and that is not it. Nothing was done.");
}

/** The latest message of a chat that exists and that the turn may see. */
export async function chatNamed(turn: Turn, named: Named): Promise<StoredMessage> {
  const { store, clock } = turn.mind;
  const chat = required(within(turn, named), "thread");
  const [latest] = await searchMessages(store, { chat, until: clock(), most: 1 });
  if (!latest) throw new UsageError("There is no such thread, and you cannot start one. Find it with `messages`.");
  if (chat.source === undefined && (await sourcesOf(store, chat.thread)).length > 1)
    throw new UsageError('Two sources have a thread of that name. Give "source" too.');
  return latest;
}

const input = z.object({
  action: z.enum(["search", "read", "calendar", "stand_down"]),
  query: z.string().max(300).optional().describe("search: words that must all be there. Without it, the latest."),
  id: z.string().max(1000).optional().describe("read: one message, whole."),
  thread: chatFields.thread.optional(),
  source: chatFields.source,
  before: instant.optional().describe("Only what is older than this."),
  from: instant.optional().describe("calendar: the start of the fortnight to list. Now, unless given."),
  hours: z.number().positive().max(FOR_GOOD_HOURS).optional().describe("stand_down: for how long."),
});

type Input = z.output<typeof input>;

async function stand(turn: Turn, asked: Input) {
  const latest = await chatNamed(turn, asked);
  const byOwner = turn.policy.attended;
  const hours = byOwner
    ? (asked.hours ?? FOR_GOOD_HOURS)
    : Math.min(asked.hours ?? OWN_STAND_DOWN_HOURS.usual, OWN_STAND_DOWN_HOURS.most);
  return inTurn(turn, async (moment) => {
    const untilAt = Math.round(moment.now + hours * HOUR);
    const until = hours === FOR_GOOD_HOURS ? "further notice" : dateAndTime(untilAt, moment.settings.zone);
    await standDown(moment.store, latest, moment.now, untilAt, byOwner);
    await commit(moment, turn);
    await recordDeed(moment, turn, `Stood down from ${titleOf(latest)} until ${until}.`);
    return { stood_down_until: until };
  });
}

async function read(turn: Turn, asked: Input): Promise<string> {
  const {
    store,
    settings: { zone },
    clock,
  } = turn.mind;
  const chat = within(turn, asked);
  if (asked.action === "read" && asked.id !== undefined) {
    const seen = (await messagesWithId(store, asked.id)).filter(
      ({ source, thread }) => !chat || (thread === chat.thread && source === (chat.source ?? source)),
    );
    return section(
      "messages",
      seen.map((message) => shownMessage(message, zone, 8000)),
      MOST_CHARACTERS,
    );
  }
  if (asked.query) await indexMessages(store);
  const until = Math.min(clock(), (asked.before ?? Infinity) - 1);
  const found = await searchMessages(store, { query: asked.query || undefined, chat, until, most: 20 });
  return section(
    "messages",
    found.map((message) => shownMessage(message, zone)),
    MOST_CHARACTERS,
    { reversed: true },
  );
}

export const messages = tool({
  description:
    "Your owner's mail, chats and calendar. search: by words, in one thread or all. read: one message by id, or a " +
    "thread's latest. calendar: a fortnight's entries. stand_down: say nothing on your own about a thread for a while.",
  input,
  need: ({ action }) =>
    action === "calendar" ? "the owner's life" : action === "stand_down" ? "stand down" : "read a chat",
  offer: async (asked, turn) =>
    `stay out of ${titleOf(await chatNamed(turn, asked))}${asked.hours ? ` for ${asked.hours} hours` : ""}`,
  clean: ({ action }) => action === "stand_down",
  async run(turn, asked) {
    if (asked.action === "stand_down") return stand(turn, asked);
    if (asked.action !== "calendar") return (await read(turn, asked)) || "No message matches.";
    const { store, settings, clock } = turn.mind;
    const since = asked.from ?? clock();
    const entries = await entriesDuring(store, { since, until: since + 14 * DAY });
    return (
      section(
        "calendar",
        entries.map((entry) => shownEntry(entry, settings.zone)),
        MOST_CHARACTERS,
      ) || "Nothing is in the calendar then."
    );
  },
});
