import { expect, test } from "vitest";
import { household } from "../../../test/household.ts";
import { sayBack, understand } from "./understand.ts";

const ZONE = "America/Chicago";
const answer = (text) => sayBack(understand({ text, at: Date.parse("2026-03-02T15:00Z") }, ZONE), ZONE);

test.each([
  ["Leave the soccer chat alone, I read it on Sundays.", "I will say nothing of the chat “soccer”."],
  ["ignore anything from Warren", "I will say nothing of anything from “warren”."],
  [
    "Don't push me about deliveries or trains",
    "I will leave a note, and never push, for anything about “deliveries” or anything about “trains”.",
  ],
  ["Mute the book club group until Friday", "I will say nothing of the chat “book club”, until Sat 7 Mar, 00:00."],
  [
    "Ignore the school chat unless it's about pick-up",
    "I will say nothing of the chat “school”, except anything about “pick”.",
  ],
])("%s", (text, expected) => expect(answer(text)).toBe(expected));

test.each([
  "Be nicer",
  "Leave it alone",
  "Don't ignore Warren",
  "Mute work chats after 6pm",
  "Ignore Sam until the move is over",
])("%s is refused", (text) => expect(answer(text)).toMatch(/^I did not understand that, so nothing changes\. \S/));

test.each([
  ["Leave the soccer chat alone", []],
  ["Don't tell me about anything from Priya", []],
  ["No reminders about deadlines", []],
  ["Stop nagging me about the raffle", []],
  ["Always push me about Priya", ["push"]],
  ["Leave the book club chat alone", ["note"]],
  ["Leave the soccer chat alone today", ["note"]],
  ["Ignore the soccer chat unless it's about the raffle", ["note"]],
])("after “%s”, an ask in the soccer chat gives %j", async (text, ways) => {
  const dana = await household({ start: "2026-03-02T09:00" });
  await dana.happens({ type: "instruction", text });
  await dana.receives({
    from: "Priya",
    group: true,
    threadName: "U9 Soccer",
    text: "Dana, can you send me the raffle list by noon on Thursday?",
  });
  await dana.advanceTo("2026-03-06T09:00");
  expect((await dana.told()).map(({ via }) => via)).toEqual(ways);
});
