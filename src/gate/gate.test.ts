import { describe, expect, test } from "vitest";
import { DEFAULT_QUIET_HOURS } from "../events/quiet-hours.ts";
import { SURE_ENOUGH } from "../noticing/noticing.ts";
import { decide } from "./gate.ts";

const at = (time) => Date.parse(`2026-03-${time}:00Z`);
const cite = (id) => ({ source: "sms", id });

/** A deadline that arrived on the 2nd at 09:00 and closes on the 3rd at 12:00, judged in UTC. */
function decided(now, { wishes = [], ...changes } = {}, facts = {}) {
  const noticing = {
    kind: "deadline",
    sources: [cite("m1")],
    place: { source: "sms" },
    arrivedAt: at("02T09:00"),
    newestAt: changes.arrivedAt ?? at("02T09:00"),
    closesAt: at("03T12:00"),
    news: 0,
    sure: 1,
    ...changes,
  };
  const given = { zone: "UTC", quietHours: DEFAULT_QUIET_HOURS, sourcesRead: true, markedDone: false, cleared: [] };
  const { action, rule, againAt } = decide({ ...given, now: at(now), noticing, wishes: new Set(wishes), ...facts });
  return [action, rule, againAt && new Date(againAt).toISOString().slice(8, 16)].filter(Boolean).join(" ");
}

const cleared = (time, news = 0, closing = false) => ({ at: at(time), news, closing });
const waiting = { kind: "waiting", closesAt: null };
const travel = { kind: "travel" };
const since = (time) => ({ arrivedAt: at(time), newestAt: at(time) });
const dayAlone = { closesAt: at("08T00:00"), allDay: true };
const urgent = { kind: "household", urgent: true, closesAt: null };
const early = { closesAt: at("03T06:00") };

describe.each([
  [
    "no-evidence",
    [
      ["it cites nothing", decided("02T13:00", { sources: [] }), "silent no-evidence"],
      ["it cites what was not read", decided("02T13:00", {}, { sourcesRead: false }), "silent no-evidence"],
      ["a conflict has one source", decided("02T13:00", { kind: "conflict" }), "silent no-evidence"],
    ],
  ],
  [
    "instructed",
    [
      [
        "leaving it alone beats a closing push",
        decided("03T10:00", { ...travel, wishes: ["leave-alone"] }),
        "silent instructed",
      ],
      [
        "don't push turns a push into a note",
        decided("03T10:00", { ...travel, wishes: ["never-push"] }),
        "note instructed",
      ],
      ["always push turns a note into a push", decided("02T13:00", { wishes: ["always-push"] }), "push instructed"],
      ["but not in quiet hours", decided("02T23:00", { wishes: ["always-push"], ...early }), "note quiet-hours"],
      ["and never hurries a hold", decided("02T10:00", { wishes: ["always-push"] }), "hold not-yet 02T12:00"],
      [
        "the quieter of two wishes wins",
        decided("02T13:00", { wishes: ["always-push", "never-push"] }),
        "note worth-a-note",
      ],
    ],
  ],
  [
    "listed",
    [
      ["a promise with no time", decided("02T13:00", { kind: "promise", closesAt: null }), "silent listed"],
      ["something awaited, with no day", decided("02T13:00", { kind: "awaiting", closesAt: null }), "silent listed"],
      ["not sure enough for a note", decided("02T13:00", { sure: SURE_ENOUGH.note - 0.01 }), "silent listed"],
      ["sure enough for a note", decided("02T13:00", { sure: SURE_ENOUGH.note }), "note worth-a-note"],
      ["a push needs more", decided("03T10:00", { ...travel, sure: SURE_ENOUGH.push - 0.01 }), "note worth-a-note"],
    ],
  ],
  [
    "too-late",
    [
      ["a minute before the close", decided("03T11:59"), "note worth-a-note"],
      ["at the close", decided("03T12:00"), "silent too-late"],
      [
        "an undated one fades after 30 days",
        decided("31T13:00", { ...waiting, ...since("01T12:00") }),
        "silent too-late",
      ],
    ],
  ],
  [
    "resolved",
    [
      ["a later message settles it", decided("02T13:00", { settled: { how: "resolved" } }), "silent resolved"],
      ["the owner marked it done", decided("02T13:00", {}, { markedDone: true }), "silent resolved"],
    ],
  ],
  [
    "on-it",
    [
      ["the owner answered", decided("02T13:00", { settled: { how: "answered" } }), "silent on-it"],
      ["the chat is live", decided("02T13:00", {}, { ownerWroteAt: at("02T12:58") }), "hold on-it 02T13:03"],
      [
        "never past the midpoint",
        decided("02T13:00", { closesAt: at("02T17:00") }, { ownerWroteAt: at("02T12:59") }),
        "note worth-a-note",
      ],
      [
        "never for a secret",
        decided("02T13:00", { kind: "secret", closesAt: null }, { ownerWroteAt: at("02T12:59") }),
        "note worth-a-note",
      ],
    ],
  ],
  [
    "settling",
    [
      [
        "fifteen minutes from its newest source",
        decided("02T13:00", { newestAt: at("02T12:50") }),
        "hold settling 02T13:05",
      ],
      ["never past the midpoint", decided("02T09:00", { closesAt: at("02T09:10") }), "hold settling 02T09:05"],
    ],
  ],
  [
    "not-yet",
    [
      ["a deadline waits for its last day", decided("02T10:00"), "hold not-yet 02T12:00"],
      ["a chat waits four hours", decided("02T10:00", waiting), "hold not-yet 02T13:00"],
      ["a mail waits a day", decided("02T10:00", { ...waiting, place: { source: "mail" } }), "hold not-yet 03T09:00"],
      [
        "less where that would be too late",
        decided("02T09:30", { kind: "waiting", closesAt: at("02T11:00") }),
        "hold not-yet 02T10:00",
      ],
      ["travel waits for its last three hours", decided("02T10:00", travel), "hold not-yet 03T09:00"],
      [
        "a changed trip does not wait",
        decided("02T10:00", { ...travel, change: "moved" }),
        "note worth-a-note 03T09:00",
      ],
      ["a date alone, until 09:00 the day before", decided("02T10:00", dayAlone), "hold not-yet 06T09:00"],
      ["money, until three days before", decided("02T10:00", { ...dayAlone, money: true }), "hold not-yet 04T09:00"],
      [
        "what is awaited, until 09:00 the day after",
        decided("02T10:00", { ...dayAlone, kind: "awaiting" }),
        "hold not-yet 08T09:00",
      ],
      ["a snooze holds", decided("02T13:00", {}, { snoozedUntil: at("02T18:00") }), "hold not-yet 02T18:00"],
    ],
  ],
  [
    "already-said",
    [
      ["nothing is new", decided("02T14:00", {}, { cleared: [cleared("02T12:00")] }), "silent already-said"],
      [
        "news earns a follow-up",
        decided("02T14:00", { news: 1 }, { cleared: [cleared("02T12:00")] }),
        "note worth-a-note",
      ],
      [
        "and never a second",
        decided("02T16:00", { news: 2 }, { cleared: [cleared("02T12:00"), cleared("02T14:00", 1)] }),
        "silent already-said",
      ],
      [
        "travel still gets its closing push",
        decided("03T09:00", { ...travel, news: 1 }, { cleared: [cleared("02T10:00"), cleared("02T14:00", 1)] }),
        "push closing",
      ],
      ["and only one", decided("03T10:00", travel, { cleared: [cleared("03T09:00", 0, true)] }), "silent already-said"],
      [
        "a snoozed note comes back",
        decided("02T18:00", {}, { cleared: [cleared("02T12:00")], snoozedUntil: at("02T18:00") }),
        "note worth-a-note",
      ],
    ],
  ],
  [
    "quiet-hours",
    [
      [
        "household waits for morning",
        decided("03T05:00", { kind: "household", closesAt: at("03T08:00") }),
        "hold quiet-hours 03T07:00",
      ],
      [
        "or is a note when morning is too late",
        decided("03T03:00", { kind: "household", ...early }),
        "note quiet-hours",
      ],
      ["a note waits for morning", decided("02T23:00"), "hold quiet-hours 03T07:00"],
      [
        "a call for help from a contact passes",
        decided("02T23:05", { ...urgent, ...since("02T23:00"), known: true }),
        "push closing",
      ],
      ["a stranger's does not", decided("02T23:05", { ...urgent, ...since("02T23:00") }), "note quiet-hours"],
    ],
  ],
  [
    "closing",
    [
      ["household pushes by day", decided("03T09:00", { kind: "household" }), "push closing"],
      ["needed at once: held five minutes", decided("02T09:01", urgent), "hold settling 02T09:05"],
      ["and then pushed", decided("02T09:05", urgent), "push closing"],
      [
        "a trip cancelled in its last day",
        decided("02T13:15", { ...travel, ...since("02T13:00"), change: "cancelled" }),
        "push closing",
      ],
      [
        "one cancelled before that is a note",
        decided("02T09:15", { ...travel, change: "cancelled" }),
        "note worth-a-note",
      ],
      ["travel pushes by night too", decided("03T03:00", { ...travel, ...early }), "push closing"],
    ],
  ],
  [
    "worth-a-note",
    [
      ["a deadline never pushes, however near", decided("03T11:30"), "note worth-a-note"],
      ["trouble with an account", decided("02T09:15", { kind: "account", closesAt: null }), "note worth-a-note"],
      [
        "one message that states a change",
        decided("02T09:15", { kind: "conflict", change: "moved" }),
        "note worth-a-note",
      ],
      [
        "a settled conflict",
        decided("02T09:15", { kind: "conflict", sources: [cite("m1"), cite("m2")] }),
        "note worth-a-note",
      ],
    ],
  ],
])("%s", (_, cases) => {
  test.each(cases)("%s", (_, decision, expected) => expect(decision).toBe(expected));
});
