import { Temporal } from "temporal-polyfill";
import { onTestFinished } from "vitest";
import { thoughts } from "../src/door/journal.ts";
import { DEFAULT_DRIVES } from "../src/drives/table.ts";
import { parseEvent } from "../src/events/event.ts";
import { ownerKnownAs } from "../src/events/people.ts";
import { DEFAULT_QUIET_HOURS } from "../src/events/quiet-hours.ts";
import { utc } from "../src/events/time.ts";
import { VirtualMind } from "../src/run/virtual-mind.ts";
import { allNoticings } from "../src/store/noticed/noticings.ts";
import { wordsOf } from "../src/store/said/words.ts";
import { testExtractor } from "./extractor.ts";
import { emptyStore } from "./stores.ts";

/**
 * Dana's real mind and store on a virtual clock, with a phone that records its pushes.
 * Times are local, like "2026-03-02T22:40", unless they carry an offset.
 */
export async function household({ start, zone = "America/Chicago", settings = {}, answers = [], ...parts }) {
  const instant = (time) =>
    /Z$|[+-]\d\d:\d\d$/.test(time)
      ? Date.parse(time)
      : Temporal.PlainDateTime.from(time).toZonedDateTime(zone).epochMilliseconds;
  const local = (at) =>
    Temporal.Instant.fromEpochMilliseconds(at)
      .toZonedDateTimeISO(zone)
      .toPlainDateTime()
      .toString({ smallestUnit: "minute" });

  const store = parts.store ?? (await emptyStore());
  if (!parts.store) onTestFinished(() => store.db.destroy());
  const pushes = [];
  const phone = {
    async push({ text }) {
      const answer = answers.shift() ?? { status: "sent" };
      pushes.push({ at: local(world.now), text, status: answer.status });
      return answer;
    },
  };
  const owner = ownerKnownAs(["Dana", "Dana Whitlock", "dana@example.com"]);
  const defaults = {
    owner,
    zone,
    proactivity: "notice",
    quietHours: DEFAULT_QUIET_HOURS,
    drives: DEFAULT_DRIVES,
    dailyWakes: 48,
    seed: 1,
  };
  const world = new VirtualMind(
    { phone, extractor: testExtractor, ...parts, store, settings: { ...defaults, ...settings } },
    instant(start),
  );

  let count = 0;
  const happens = async (event) => {
    count += 1;
    const parsed = parseEvent({ id: `m${count}`, at: utc(world.now), ...event });
    await world.receive([parsed]);
    await world.runThrough(world.now);
    return parsed.id;
  };

  return {
    world,
    store,
    pushes,
    instant,
    happens,
    advanceTo: (time) => world.runThrough(instant(time)),
    /** A text, unless `source` says otherwise. Its thread is named after the sender. */
    receives: ({ from, ...rest }) => happens({ source: "sms", thread: from, from, fromName: from, ...rest }),
    writes: ({ to, ...rest }) => happens({ source: "sms", thread: to, from: "dana@example.com", to: [to], ...rest }),
    told: async () => (await wordsOf(store).execute()).map((word) => ({ ...word, at: local(word.at) })),
    noticings: () => allNoticings(store),
    rulesApplied: async () => (await allNoticings(store)).flatMap(({ decisions }) => decisions.map(({ rule }) => rule)),
    thoughts: () => thoughts(store, 100),
  };
}
