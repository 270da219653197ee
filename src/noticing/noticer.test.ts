import fc from "fast-check";
import { expect, test } from "vitest";
import { household } from "../../test/household.ts";
import { scriptedExtractor } from "../../test/scripted-extractor.ts";
import { toldAfter } from "../../test/told-after.ts";
import { extractorHere } from "../run/extractors.ts";
import { worded } from "../store/noticed/worded.ts";

const mail = { source: "mail", to: ["dana@example.com"] };

test("a word says who and by when, and quotes the sentence whole", async () => {
  expect(
    await toldAfter((dana) =>
      dana.receives({
        from: "Perrin",
        text: "Hi Dana, please send me the signed renewal by Friday at 3pm. Lovely weather!",
      }),
    ),
  ).toEqual([
    "05T15:00 note Perrin: due Fri 6 Mar, 15:00. “Hi Dana, please send me the signed renewal by Friday at 3pm.”",
  ]);
});

test.each([
  ["de", "Kannst du mir bitte bis Freitag um 15:00 den unterschriebenen Vertrag schicken?"],
  ["es", "¿Puedes mandarme el contrato firmado antes del viernes a las 15:00?"],
  ["fr", "Peux-tu m'envoyer le contrat signé avant vendredi 15h ?"],
  ["pt", "Podes enviar-me o contrato assinado até sexta-feira às 15h?"],
  ["it", "Puoi mandarmi il contratto firmato entro venerdì alle 15?"],
  ["nl", "Kun je me het getekende contract uiterlijk vrijdag om 15:00 sturen?"],
])("and so it does in %s", async (_, text) => {
  expect(await toldAfter((dana) => dana.receives({ from: "Perrin", text }))).toEqual([
    `05T15:00 note Perrin: due Fri 6 Mar, 15:00. “${text}”`,
  ]);
});

test("a bill in a table is noted three days ahead, by day, with its amount", async () => {
  const text = "Your statement is ready.\nLast payment: $71.20\nAmount due: $96.15\nDue date: March 7, 2026";
  const bill = { ...mail, from: "Tarn Water", bulk: true, subject: "Your water bill", text };
  expect(await toldAfter((dana) => dana.receives(bill))).toEqual([
    expect.stringMatching(/^04T09:00 note Tarn Water: \$96.15 is due Sat 7 Mar\./),
  ]);
});

test.each([
  [
    "a failed payment is a note",
    "Tunely",
    "We couldn't charge your card. Update your payment method to keep your plan.",
    "02T09:15 note",
  ],
  [
    "a sick child is a push",
    "Elm School",
    "Noa has thrown up and has a temperature. Please come and get her now.",
    "02T09:05 push",
  ],
  [
    "a moved appointment is a note",
    "Elm Dental",
    "Your appointment on Thursday at 2pm has been moved to Friday at 4pm.",
    "02T09:15 note",
  ],
])("%s", async (_, from, text, when) => {
  const told = await toldAfter((dana) => dana.receives({ from, text }));
  expect(told.map((word) => word.slice(0, 13))).toEqual([when]);
});

test("a promise with no time is listed, and what is awaited is noted on the day after its day", async () => {
  const dana = await household({ start: "2026-03-02T09:00" });
  await dana.writes({ to: "Ines", text: "I'll dig out the old floor plans and send them to you." });
  await dana.writes({ to: "Perrin", text: "Could you send me the quote for the fence by Wednesday?" });
  await dana.advanceTo("2026-03-07T09:00");
  expect((await dana.noticings()).map(({ kind }) => kind).sort()).toEqual(["awaiting", "promise"]);
  expect(await dana.told()).toMatchObject([{ at: "2026-03-05T09:00", text: expect.stringContaining("Perrin") }]);
});

test("one message may open two subjects", async () => {
  const text = "Please send me your timesheet by Wednesday at noon. I also need the signed lease by Friday at 5pm.";
  const told = await toldAfter((dana) => dana.receives({ from: "Perrin", text }));
  expect(told).toEqual([expect.stringMatching(/^03T12:00.*timesheet/), expect.stringMatching(/^05T17:00.*lease/)]);
});

test("a promise made in answer to an ask is one subject, due when it was promised", async () => {
  const told = await toldAfter(async (dana) => {
    await dana.receives({ from: "Perrin", text: "Could you send the seed order?" });
    await dana.writes({ to: "Perrin", text: "I'll send you the seed order by noon on Thursday" });
  });
  expect(told).toEqual([expect.stringMatching(/^04T12:00 note .*Perrin.*Thu 5 Mar, 12:00.*seed order/)]);
});

test("a flight's markup is trusted over its prose", async () => {
  const bookings = [{ kind: "flight", calendar: "c1", title: "Flight KS 12 to Denver", start: "2026-03-04T20:00:00Z" }];
  const text = "Your booking is confirmed. Our desk is open from 6:00 AM tomorrow.";
  expect(await toldAfter((dana) => dana.receives({ ...mail, from: "Kestrel", bulk: true, text, bookings }))).toEqual([
    "04T11:00 push Kestrel: your trip needs you by Wed 4 Mar, 14:00. Flight KS 12 to Denver.",
  ]);
});

test("a weekday that does not fit its date is a conflict once the owner has agreed to it", async () => {
  const told = await toldAfter(async (dana) => {
    await dana.receives({ from: "Perrin", text: "Lunch on Thursday 6 March at 1pm?" });
    await dana.writes({ to: "Perrin", text: "Yes, see you then" });
  });
  expect(told).toEqual([expect.stringMatching(/^02T09:15 note .*Fri 6 Mar.*Thu 5 Mar/)]);
});

test("a call home is pushed only when both the need and its haste are sure", async () => {
  const extractor = scriptedExtractor({ sure: { home: 0.99, now: 0.99 }, doubtful: { home: 0.95, now: 0.95 } });
  const dana = await household({ start: "2026-03-02T09:00", extractor });
  await dana.receives({ from: "Ines", text: "sure" });
  await dana.receives({ from: "Perrin", text: "doubtful" });
  await dana.advanceTo("2026-03-02T10:00");
  expect(await dana.noticings()).toHaveLength(2);
  expect(await dana.told()).toMatchObject([{ via: "push", text: expect.stringContaining("Ines") }]);
});

test("an entry's title that a message repeats makes them one event, though the encoder is in doubt", async () => {
  const relations = { other: 0.5, same: 0.5, settles: 0, accepts: 0, repeats: 0, changes: 0 };
  async function toldWith(title) {
    const extractor = { ...extractorHere(), compare: async () => relations };
    const dana = await household({ start: "2026-03-02T09:00", extractor });
    const times = { start: "2026-03-04T15:00:00-06:00", end: "2026-03-04T16:00:00-06:00" };
    await dana.happens({ type: "calendar", id: "c1", title, ...times });
    await dana.receives({ from: "Perrin", text: "Our kitchen planning meeting is on Wednesday at 11am." });
    await dana.advanceTo("2026-03-02T10:00");
    return (await dana.told()).map(({ text }) => text);
  }
  expect(await toldWith("Kitchen planning")).toEqual([expect.stringContaining("Two times for one event")]);
  expect(await toldWith("Haircut")).toEqual([]);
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
      text: "A reminder that your dentist cleaning is on Wednesday at 2pm.",
    });
    if (mended) await dana.happens(entry(14));
  };
  expect(await toldAfter(story(false))).toHaveLength(1);
  expect(await toldAfter(story(true))).toEqual([]);
});

test.each([
  ["Polish", "Czy możesz mi wysłać podpisaną umowę do piątku do 15:00?"],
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

test("whatever is said, nothing throws, every noticing cites what was read, and its words are one line", async () => {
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
      for (const { sources, claim } of await worded(dana.store, await dana.noticings(), "UTC")) {
        noticed += 1;
        expect(sources.length).toBeGreaterThan(0);
        expect(ids).toEqual(expect.arrayContaining(sources.map(({ id }) => id)));
        expect(claim).toMatch(/^.{10,700}$/);
      }
    }),
    { seed: 4, numRuns: 12 },
  );
  expect(noticed).toBeGreaterThan(5);
});

test("a mail that the owner forwards to themselves is its first sender's, and to another it opens nothing", async () => {
  const forwarded = { from: "ines@example.org", fromName: "Ines", text: "Please pay the deposit by Thursday at noon." };
  const toldOf = (to) =>
    toldAfter((dana) => dana.writes({ source: "mail", to, subject: "Fwd: Cabin", text: "", forward: true, forwarded }));
  expect(await toldOf("dana@example.com")).toEqual([expect.stringMatching(/note Ines: due Thu 5 Mar, 12:00/)]);
  expect(await toldOf("sam@example.com")).toEqual([]);
});
