import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Unclear } from "../rule.ts";
import { understand } from "./understand.ts";

const writing = { at: Date.parse("2026-03-04T10:00:00-06:00"), zone: "America/Chicago" };

const local = (time) => new Date(time).toLocaleString("sv-SE", { timeZone: writing.zone }).slice(5, 16);
const target = (one) =>
  Object.entries(one)
    .map(([field, value]) =>
      field === "sum" ? `${value.is} ${value.currency ?? ""}${value.amount}` : `${field}:${value}`,
    )
    .join("+");

const inShort = ({ effect, about, except, days, hours, from, until, at, repeat, ...rest }) =>
  [
    effect,
    about.map(target).join("|"),
    except.length > 0 && `EX ${except.map(target).join("|")}`,
    days?.join(""),
    hours && `${hours.from}-${hours.to}`,
    from && `>${local(from)}`,
    until && `<${local(until)}`,
    at && `@${local(at)}`,
    repeat && Object.values(repeat).join("/"),
    ...Object.entries(rest).map(([field, value]) => (value === true ? field : JSON.stringify(value))),
  ]
    .filter(Boolean)
    .join(" ");

function refusalOf(text) {
  try {
    understand(text, writing);
  } catch (error) {
    return error;
  }
}

function meaningOf(text) {
  try {
    const { rules, removals } = understand(text, writing);
    const lifted = removals.map(({ effects, about, text = "" }) =>
      `LIFT ${effects[0]} ${about.map(target)}${text}`.trim(),
    );
    return [...rules.map(inShort), ...lifted].join(" ;; ");
  } catch (error) {
    if (error instanceof Unclear) return "refused";
    throw error;
  }
}

const WORDINGS = readFileSync(new URL("wordings.txt", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split(" => "));

test("each wording means what the table says", { timeout: 60_000 }, () => {
  const differing = WORDINGS.map(([text, meant]) => [text, meant, meaningOf(text)]).filter(
    ([, meant, got]) => meant !== got,
  );
  expect(differing).toEqual([]);
});

test("adding a negation or a clause never leaves the rule unchanged and accepted", { timeout: 60_000 }, () => {
  const accepted = fc.constantFrom(...WORDINGS.filter(([, meant]) => meant !== "refused"));
  const negated = fc.tuple(fc.nat(), fc.constantFrom("not", "never", "don't", "no")).map(([place, word]) => (text) => {
    const words = text.split(" ");
    return words.toSpliced(place % (words.length + 1), 0, word).join(" ");
  });
  const longer = fc
    .constantFrom(
      " unless it rains",
      " on Sundays",
      " but not on Tuesdays",
      " after 4pm",
      " until June 9",
      " if I am at home",
      " and feed the cat",
      ", except Zed",
      ", only Zed",
      ", and mute Zed",
      ". Zed is a VIP",
    )
    .map((clause) => (text) => text + clause);
  fc.assert(
    fc.property(accepted, fc.oneof(negated, longer), ([text, meant], change) => {
      const changed = change(text.replace(/\.$/, ""));
      expect(meaningOf(changed), changed).not.toBe(meant);
    }),
    { seed: 15, numRuns: Number(process.env.RUNS ?? 300) },
  );
});

test.each([
  ["Mute Sam until yesterday", /in the past: the end of Tue 3 Mar/],
  ["remind me today at 8am to call", /in the past: Wed 4 Mar, 08:00/],
  ["remind me on February 30 to pay", /no such day as “february 30”/],
  ["remind me 3/4 to pay", /could be either of two days/],
  ["remind me on Monday March 10 to pay", /the weekday and the date do not agree/],
  ["No pushes between 10 and 7", /Add am or pm/],
  ["remind me to call the garage", /^When should I remind you/],
  ["I'm away", /^Until when/],
  ["Mute Sam when it rains", /^I did not understand “when it rains”/],
  ["mute ".repeat(200), /600 characters at most/],
  ["a, ".repeat(100), /too many parts/],
])("%.40s is refused with its cause", (text, cause) => expect(refusalOf(text).message).toMatch(cause));

test("a refusal holds what was understood, and a reason is kept apart from the rule", () => {
  expect(refusalOf("Mute work after 6pm when it rains").draft).toMatchObject({
    effect: "wait",
    about: [{ who: "work" }],
    hours: { from: "18:00", to: "07:00" },
  });
  expect(understand("Ignore the gym, Kit handles it", writing).remarks).toEqual(["Kit handles it"]);
});
