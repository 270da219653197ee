import { today } from "../../../door/today.ts";
import { DAY } from "../../../events/time.ts";
import { timesFired } from "../../../store/drives/signals.ts";
import { entriesStarting } from "../../../store/heard/calendar.ts";
import { openMemories } from "../../../store/mind/memories.ts";
import { listPages } from "../../../store/mind/pages.ts";
import { searchMessages } from "../../../store/mind/search.ts";
import { addEntry, entriesAfter } from "../../../store/said/journal.ts";
import type { StoreContext } from "../../moment.ts";
import { clipped, joined, section, shownEntry, shownMessage } from "../../quoting.ts";
import { entryOf } from "../../turns/turn.ts";
import { brieflyShown } from "../background.ts";
import type { TurnStrategy } from "./strategy.ts";

async function lately({ store, settings: { zone }, now }: StoreContext, mostCharacters: number): Promise<string> {
  const messages = (await searchMessages(store, { until: now, most: 100 })).filter(({ at }) => at > now - 2 * DAY);
  const entries = await entriesStarting(store, { since: now, until: now + 2 * DAY });
  return joined(
    section(
      "recent_messages",
      messages.map((one) => shownMessage(one, zone, one.bulk ? 120 : 300)),
      mostCharacters,
      { reversed: true },
    ),
    section(
      "calendar",
      entries.map((entry) => shownEntry(entry, zone)),
      2000,
    ),
  );
}

/** With no outside agent to wake, these drives colour the next free time or nightly. */
async function mood({ store, now }: StoreContext): Promise<string> {
  const fired = await timesFired(store, ["curiosity", "boredom", "drift"], now - DAY);
  return section("drives_that_fired_in_the_last_day", fired, 300);
}

async function theWeek({ store, now }: StoreContext): Promise<string> {
  const entries = await entriesAfter(store, now - 7 * DAY, 40);
  return joined(
    section(
      "the_weeks_journal",
      entries.map((entry) => ({ ...entry, what_noticed: clipped(entry.what_noticed, 160) })),
      4000,
    ),
    section("all_learned", (await openMemories(store, "learned", 80)).map(brieflyShown), 6000),
    "It is also the week's review. Put what the week showed on the state page. Then do memory upkeep: merge what " +
      "you learned twice (remember, with `replaces`), and close what is no longer true.",
  );
}

export const nightly: TurnStrategy = {
  task: async (moment, { brief }) =>
    joined(
      await lately(moment, 14_000),
      await mood(moment),
      "This is the nightly. Close the intentions that are finished, remember what you learned that will matter next " +
        "month (with where it came from), and bring the state page up to date. You may leave one note. Most nights need none.",
      brief.weekly && (await theWeek(moment)),
    ),
};

export const freeTime: TurnStrategy = {
  task: async (moment) =>
    joined(
      section(
        "your_files",
        (await listPages(moment.store, "file")).filter((page) => !page.private).map(({ name }) => ({ name })),
        2000,
      ),
      await mood(moment),
      "This is your free time. Spend it as you choose, on your screen or a project in your files, or not at all. " +
        "It reaches nobody, sees nothing of your owner's life, and has about fifty cents.",
    ),
};

export const pulse: TurnStrategy = {
  task: async (moment) =>
    joined(
      section(
        "notes_on_today",
        (await today(moment.store, moment.now)).map(({ at, text }) => ({ at, text: clipped(text, 300) })),
        3000,
      ),
      await lately(moment, 3000),
      "This is the surfaces pulse: something has changed. Decide what the widget and the screen should show, or leave " +
        "them be. Anyone in the room can read them. It reaches nobody.",
    ),
};

export const manual: TurnStrategy = {
  task: async (moment, { brief }) =>
    joined(
      section("reason_given", brief.about ? [brief.about] : [], 12_500),
      await lately(moment, 10_000),
      "Your owner woke you by hand. Look round. Tell them only what they would be sorry to miss.",
    ),
  // The owner asked, so there is an entry to find even when the answer is silence.
  done: ({ store, now }, turn) => addEntry(store, { ...entryOf(turn), at: now }),
};

export const uncanny: TurnStrategy = {
  task: async (moment, { brief }) =>
    joined(
      section("anomaly", [brief.about], 1000),
      await lately(moment, 6000),
      "Something is out of pattern. Find out whether it matters. Most anomalies have a dull cause, and need no word.",
    ),
};
