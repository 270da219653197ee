import fc from "fast-check";
import { expect, test } from "vitest";
import { household } from "../../test/household.ts";

const mail = { source: "mail", to: ["dana@example.com"] };

async function toldAfter(story) {
  const dana = await household({ start: "2026-03-02T09:00" });
  await story(dana);
  await dana.advanceTo("2026-03-07T09:00");
  return (await dana.told()).map(({ at, via, text }) => `${at.slice(8)} ${via} ${text}`);
}

test("a claim says who, what and by when", async () => {
  expect(
    await toldAfter((dana) =>
      dana.receives({
        from: "Perrin",
        text: "Hi Dana, please send me the signed renewal by Friday at 3pm. Lovely weather!",
      }),
    ),
  ).toEqual(["05T15:00 note Perrin asked you to send them the signed renewal by Fri 6 Mar, 15:00."]);
});

test("a promise made in answer to an ask is one subject, due when it was promised", async () => {
  const told = await toldAfter(async (dana) => {
    await dana.receives({ from: "Perrin", text: "Could you send the seed order?" });
    await dana.writes({ to: "Perrin", text: "I'll send you the seed order by noon on Thursday" });
  });
  expect(told).toEqual(["04T12:00 note You told Perrin you would send them the seed order by Thu 5 Mar, 12:00."]);
});

test("a flight's markup is trusted over its prose", async () => {
  const bookings = [{ kind: "flight", calendar: "c1", title: "Flight KS 12 to Denver", start: "2026-03-04T20:00:00Z" }];
  const text = "Your booking is confirmed. Our desk is open from 6:00 AM tomorrow.";
  expect(await toldAfter((dana) => dana.receives({ ...mail, from: "Kestrel", bulk: true, text, bookings }))).toEqual([
    "04T11:00 push Flight KS 12 to Denver: it leaves Wed 4 Mar, 14:00.",
  ]);
});

test("a weekday that does not fit its date is a conflict once the owner has agreed to it", async () => {
  const told = await toldAfter(async (dana) => {
    await dana.receives({ from: "Perrin", text: "Lunch on Thursday 6 March at 1pm?" });
    await dana.writes({ to: "Perrin", text: "Yes, see you then" });
  });
  expect(told).toEqual([expect.stringMatching(/^02T09:15 note .*Thu 5 Mar.*Fri 6 Mar/)]);
});

test("mending the calendar settles a conflict before it is told", async () => {
  const entry = (hour) => ({
    type: "calendar",
    id: "c1",
    title: "Dentist cleaning",
    start: `2026-03-04T${hour}:00:00-06:00`,
    end: `2026-03-04T${hour}:45:00-06:00`,
  });
  const story = (mended) => async (dana) => {
    await dana.happens(entry(15));
    await dana.receives({
      from: "Lakeview Dental",
      bulk: true,
      text: "Your cleaning appointment is on Wednesday at 2pm.",
    });
    if (mended) await dana.happens(entry(14));
  };
  expect(await toldAfter(story(false))).toHaveLength(1);
  expect(await toldAfter(story(true))).toEqual([]);
});

test.each([
  ["German", "Kannst du mir bitte bis Freitag um 15:00 den unterschriebenen Vertrag schicken?"],
  ["Japanese", "金曜日の15:00までに契約書を送っていただけますか？"],
  ["emoji alone", "🙏❓⏰"],
  ["a quoted ask", "Look what she wrote!\n> Can you send me the lease by Friday?"],
  ["a 256 KiB line", "on and o ".repeat(29_000)],
  ["ten thousand dates", "3/4/2026 at 5pm, ".repeat(10_000)],
])("%s earns no word", async (_, text) => {
  expect(await toldAfter((dana) => dana.receives({ from: "Perrin", text }))).toEqual([]);
});

const PIECES = [
  "can you send the form",
  "by Friday",
  "at 25:99",
  "on 31/02",
  "tmrw at 3",
  "your flight departs",
  "GMT+99",
  "the password is",
  "I'll pay it",
  "dentist",
  "moved from 2 to 4",
  "yes",
  "never mind",
  "?",
  "\n",
  "within 0 days",
  "Dana,",
  "constructor",
  "__proto__",
  "([",
];

test("whatever is said, nothing throws, every noticing cites what was read, and its claim is one short line", async () => {
  const text = fc.array(
    fc.oneof(
      { weight: 6, arbitrary: fc.constantFrom(...PIECES) },
      { weight: 1, arbitrary: fc.string({ unit: "binary" }) },
    ),
    { maxLength: 8 },
  );
  const line = fc.record({
    from: fc.constantFrom("Dana", "Sam", "Kestrel"),
    thread: fc.constantFrom("a", "b"),
    bulk: fc.boolean(),
    pieces: text,
  });
  let noticed = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(line, { minLength: 8, maxLength: 20 }), async (lines) => {
      const dana = await household({ start: "2026-03-02T09:00" });
      const ids = [];
      for (const { pieces, ...rest } of lines)
        ids.push(await dana.happens({ source: "sms", ...rest, text: pieces.join(" ") }));
      for (const { sources, claim } of await dana.noticings()) {
        noticed += 1;
        expect(sources.length).toBeGreaterThan(0);
        expect(ids).toEqual(expect.arrayContaining(sources.map(({ id }) => id)));
        expect(claim).toMatch(/^.{10,260}$/);
      }
    }),
    { seed: 4, numRuns: 40 },
  );
  expect(noticed).toBeGreaterThan(20);
});

test("a flood of strangers is not all kept in mind, and does not push out what is owed", async () => {
  const dana = await household({ start: "2026-03-02T09:00" });
  await dana.receives({ from: "Perrin", text: "Can you lend me the ladder?" });
  const hello = (_, index) => ({
    type: "message",
    id: `f${index}`,
    at: dana.world.now,
    source: "sms",
    thread: `t${index}`,
    from: `p${index}`,
    text: "hello",
  });
  await dana.world.receive(Array.from({ length: 2100 }, hello));
  await dana.writes({ to: "Perrin", text: "Of course" });
  await dana.advanceTo("2026-03-03T09:00");
  expect((await dana.store.db.selectFrom("facts").select("id").execute()).length).toBeLessThanOrEqual(2000);
  expect(await dana.told()).toEqual([]);
});

test("a change to one flight leaves another to the same city its own push", async () => {
  const told = await toldAfter(async (dana) => {
    const airline = { from: "Kestrel Air", bulk: true };
    await dana.receives({ ...airline, text: "Your flight KS 258 to Denver departs on Wednesday at 2:00 PM." });
    await dana.receives({
      ...airline,
      text: "Your flight KS 892 to Denver has been moved, and now departs on Friday at 4:00 PM.",
    });
  });
  expect(told.map((word) => word.slice(0, 13))).toEqual(["02T09:15 note", "04T11:00 push", "06T13:00 push"]);
});
