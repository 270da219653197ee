import { expect, test } from "vitest";
import { dateAndTime, shortDate } from "../../events/time-in-words.ts";
import { sentencesOf } from "../language/sentences.ts";
import { timesWritten, whensIn } from "./when.ts";

const FRIDAY_MORNING = Date.parse("2026-03-06T16:00:00Z");

function read(text, zone = "America/Chicago") {
  const sentences = sentencesOf(text, { mail: false }).map((one) => ({ text: one, written: timesWritten(one) }));
  const whens = whensIn(sentences, { at: FRIDAY_MORNING, zone }).flat();
  return whens
    .map(({ role, day, minute, at }) => `${role} ${minute === undefined ? shortDate(day) : dateAndTime(at, zone)}`)
    .join(" | ");
}

test.each([
  ["by the 15th", "by Sun 15 Mar"],
  ["by the 2nd", "by Thu 2 Apr"],
  ["need it by EOD", "by Fri 6 Mar, 17:00"],
  ["by close of play Tuesday", "by Tue 10 Mar, 17:00"],
  ["tmrw at 3", "at Sat 7 Mar, 15:00"],
  ["by Friday", "by Fri 13 Mar"],
  ["by this Friday", "by Fri 6 Mar"],
  ["Monday between 8 and 12", "at Mon 9 Mar, 08:00"],
  ["Monday 11-1pm", "at Mon 9 Mar, 11:00"],
  ["within 48 hours", "by Sun 8 Mar, 11:00"],
  ["within 3 working days", "by Wed 11 Mar"],
  ["Tuesday at 9am Eastern", "at Tue 10 Mar, 08:00"],
  ["Tuesday at 15:00 London time", "at Tue 10 Mar, 10:00"],
  ["The hearing is on 12 March. It starts at 2pm.", "at Thu 12 Mar | at Thu 12 Mar, 14:00"],
  ["dinner sat half 7", "at Sat 7 Mar, 19:30"],
  ["by midnight tonight", "by Sat 7 Mar, 00:00"],
  ["moved from 2 to 4 on Thurs", "former Thu 12 Mar, 14:00 | at Thu 12 Mar, 16:00"],
  ["by the end of the month", "by Tue 31 Mar"],
  ["due January 5", "by Mon 5 Jan"],
  ["due 3/4/2027", "by Thu 4 Mar"],
])("%s", (text, expected) => expect(read(text)).toBe(expected));

test("figures are read as the owner's country writes them, unless a weekday says otherwise", () => {
  expect(read("due 3/4/2027", "Europe/Dublin")).toBe("by Sat 3 Apr");
  expect(read("due Thursday 3/4/2027", "Europe/Dublin")).toBe("by Thu 4 Mar");
});

test.each([
  "we sat down in the sun",
  "it is on the 3rd floor",
  "that comes to $12.30",
  "a table for 4",
  "at 22 Larch Street",
  "call 555-0142",
  "open 24/7",
  "by 31 February",
])("%s names no time", (text) => expect(read(text)).toBe(""));
