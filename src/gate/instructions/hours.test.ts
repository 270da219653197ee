import { expect, test } from "vitest";
import { utc } from "../../events/time.ts";
import { understand } from "./english/understand.ts";
import { freeAt, nextAfter } from "./hours.ts";

const at = Date.parse("2026-01-05T10:00Z");
const rulesOf = (text) => understand(text, { at, zone: "UTC" }).rules;

test.each([
  ["every other Tuesday", ["01-06", "01-20", "02-03"]],
  ["on the 31st of every month", ["01-31", "02-28", "03-31"]],
  ["on the last Friday of every month", ["01-30", "02-27", "03-27"]],
  ["every 3 days", ["01-08", "01-11", "01-14"]],
  ["every 2 months", ["03-05", "05-05", "07-05"]],
  ["every weekday until Tuesday", ["01-06", undefined, undefined]],
])("from Monday 5 January, %s falls on %j", (when, days) => {
  const [rule] = rulesOf(`remind me ${when} to pay`);
  let last = at;
  const falls = days.map(() => {
    last = last && nextAfter(rule, last, "UTC");
    return last ? utc(last).slice(5, 10) : undefined;
  });
  expect(falls).toEqual(days);
});

test.each([
  ["Nothing after 6pm. Nothing on weekends. Nothing before 9am.", "01-09T19:00", "01-12T09:00"],
  ["Nothing from 10pm to 6am on Fridays", "01-10T05:00", "01-10T06:00"],
  ["Nothing from 10pm to 6am on Fridays", "01-09T05:00", "01-09T05:00"],
  ["Mute work outside work hours", "01-09T17:00", "01-12T09:00"],
])("“%s” holds what comes at %s until %s", (text, now, until) =>
  expect(utc(freeAt(rulesOf(text), Date.parse(`2026-${now}Z`), "UTC")).slice(5, 16)).toBe(until),
);
