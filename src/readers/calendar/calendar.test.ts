import { expect, test } from "vitest";
import { readFile } from "../../../test/files.ts";
import { utc } from "../../events/time.ts";
import { readCalendar } from "./calendar.ts";

const entry = (...lines) => ["BEGIN:VEVENT", "UID:u", "DTSTAMP:20260301T000000Z", ...lines, "END:VEVENT"].join("\r\n");
const calendar = (...parts) => ["BEGIN:VCALENDAR", ...parts, "END:VCALENDAR"].join("\r\n");
const read = (...parts) => readFile(calendar(...parts));
const starts = ({ events }) => events.map(({ start }) => utc(start).slice(5, 16));

const observance = (name, from, to, rule) =>
  `BEGIN:${name}\nDTSTART:16010101T020000\nTZOFFSETFROM:${from}\nTZOFFSETTO:${to}\nRRULE:FREQ=YEARLY;${rule}\nEND:${name}`;
const OWN_ZONE = `BEGIN:VTIMEZONE\nTZID:Custom\n${observance("STANDARD", "-0400", "-0500", "BYDAY=1SU;BYMONTH=11")}
${observance("DAYLIGHT", "-0500", "-0400", "BYDAY=2SU;BYMONTH=3")}\nEND:VTIMEZONE`;

test.each(["America/New_York", "/example.org/2005/America/New_York", '"Eastern Standard Time"', "Custom"])(
  "a weekly entry in %s keeps its hour when the clocks change",
  async (zone) => {
    const series = entry(`DTSTART;TZID=${zone}:20260302T090000`, "RRULE:FREQ=WEEKLY;UNTIL=20260309T130000Z");
    expect(starts(await read(OWN_ZONE, series))).toEqual(["03-02T14:00", "03-09T13:00"]);
  },
);

test("dates, and times with no zone or an unknown one, are the owner's", async () => {
  expect((await read(entry("DTSTART;VALUE=DATE:20260308"))).events).toMatchObject([
    {
      allDay: true,
      start: Date.parse("2026-03-08T06:00Z"),
      end: Date.parse("2026-03-09T05:00Z"),
      at: Date.parse("2026-03-01T00:00Z"),
    },
  ]);
  expect(starts(await read(entry("DTSTART:20260302T090000")))).toEqual(["03-02T15:00"]);
  expect((await read(entry("DTSTART;TZID=Narnia:20260302T090000"))).warnings).toEqual([
    expect.stringContaining("Narnia"),
  ]);
});

test("occurrences are removed, added, moved and cancelled, and keep their ids", async () => {
  const { events } = await read(
    entry("RECURRENCE-ID:20260304T090000Z", "DTSTART:20260304T110000Z"),
    entry(
      "SUMMARY:Kiln",
      "DTSTART:20260302T090000Z",
      "RRULE:FREQ=DAILY;COUNT=4;",
      "EXDATE;VALUE=DATE:20260303",
      "RDATE:20260310T090000Z",
    ),
    entry("RECURRENCE-ID:20260305T090000Z", "DTSTART:20260305T090000Z", "STATUS:CANCELLED"),
  );
  expect(starts({ events })).toEqual(["03-02T09:00", "03-04T11:00", "03-05T09:00", "03-10T09:00"]);
  expect(events.slice(1, 3)).toMatchObject([{ id: "u/20260304T090000Z", title: "Kiln" }, { cancelled: true }]);
});

test("a change to this and all later occurrences moves them all", async () => {
  const series = entry("DTSTART:20260302T090000Z", "RRULE:FREQ=DAILY;COUNT=3");
  const change = entry("RECURRENCE-ID;RANGE=THISANDFUTURE:20260303T090000Z", "DTSTART:20260303T100000Z");
  expect(starts(await read(series, change))).toEqual(["03-02T09:00", "03-03T10:00", "03-04T10:00"]);
});

test("an endless entry is followed for a year", async () => {
  expect((await read(entry("DTSTART:20260302T090000Z", "RRULE:FREQ=WEEKLY"))).events).toHaveLength(53);
});

test("an old daily entry is cut at the limit, and still covers the present", async () => {
  const { events, warnings } = await read(entry("DTSTART:20050101T090000Z", "RRULE:FREQ=DAILY"));
  expect(events).toHaveLength(5000);
  expect(utc(events.at(-1).start)).toMatch(/^2027/);
  expect(warnings).toEqual([expect.stringContaining("5,000")]);
});

test.each(["FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30;COUNT=3", "FREQ=DAILY;INTERVAL=0", "nonsense=1"])(
  "the rule %s leaves the first time",
  async (rule) => {
    expect(starts(await read(entry("DTSTART:20260302T090000Z", `RRULE:${rule}`)))).toEqual(["03-02T09:00"]);
  },
);

test("a broken entry is named, and a stray line or an alarm spoils nothing", async () => {
  const alarm = "BEGIN:VALARM\nSUMMARY:Ring\nDURATION:PT5M\nEND:VALARM";
  const { events, skipped } = await read(
    entry("DTSTART:soon"),
    entry(alarm, "stray words", "SUMMARY:Tea\\, cake", "DTSTART:20260302T090000Z", "DURATION:PT1H"),
  );
  expect(skipped).toEqual([expect.stringMatching(/line 2: .*no start/)]);
  expect(events).toMatchObject([{ title: "Tea, cake", end: Date.parse("2026-03-02T10:00Z") }]);
});

test("a line folded inside a character is mended", async () => {
  const { events } = await readFile(
    Buffer.from(calendar(entry("DTSTART:20260302", "SUMMARY:Caf\xC3\r\n \xA9 Rouge")), "latin1"),
  );
  expect(events[0].title).toBe("Café Rouge");
});

test("a calendar fetched live is known from then, and followed for a year from then", () => {
  const at = Date.parse("2030-01-01T00:00Z");
  const text = calendar(entry("DTSTART:20260601T090000Z", "RRULE:FREQ=YEARLY"));
  expect([...readCalendar(text, { place: "live", zone: "UTC", at })].at(-1)).toMatchObject({
    event: { at, start: Date.parse("2030-06-01T09:00Z") },
  });
});

test.each([
  ["(UTC+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna", "07-01T07:00"],
  ["(UTC+01:00) Bruxelles, Copenhague, Madrid, Paris", "07-01T07:00"],
  ["(GMT-05:00) Eastern Time (US & Canada)", "07-01T13:00"],
  ["(UTC-07:00) Arizona", "07-01T16:00"],
])("nine in the summer in Outlook's %s is %s", async (zone, start) => {
  expect(starts(await read(entry(`DTSTART;TZID="${zone}":20260701T090000`)))).toEqual([start]);
});

test("an entry that is marked free says so, and a task stands at its due time", async () => {
  const task = entry("DTSTART:20260301T090000Z", "DUE:20260305T170000Z").replaceAll("VEVENT", "VTODO");
  expect((await read(task)).events).toMatchObject([{ todo: true, free: true, start: Date.parse("2026-03-05T17:00Z") }]);
  for (const [mark, free] of [
    ["TRANSP:TRANSPARENT", true],
    ["X-MICROSOFT-CDO-BUSYSTATUS:FREE", true],
    ["TRANSP:OPAQUE"],
  ])
    expect((await read(entry("DTSTART:20260305T170000Z", mark))).events[0].free).toBe(free);
});

test.each([
  [1, "03-09T09:00"],
  [2, "03-09T15:00"],
])("beside a series at SEQUENCE 2, a change at %i leaves the occurrence at %s", async (sequence, start) => {
  const series = entry("DTSTART:20260302T090000Z", "RRULE:FREQ=WEEKLY;COUNT=2", "SEQUENCE:2");
  const change = entry("RECURRENCE-ID:20260309T090000Z", "DTSTART:20260309T150000Z", `SEQUENCE:${sequence}`);
  expect(starts(await read(series, change))).toEqual(["03-02T09:00", start]);
});

test("an UNTIL before the start leaves the first time", async () => {
  const series = entry("DTSTART:20260302T090000Z", "RRULE:FREQ=WEEKLY;UNTIL=20260201T000000Z");
  expect(starts(await read(series))).toEqual(["03-02T09:00"]);
});
