import { expect, test } from "vitest";
import { household } from "../../../test/household.ts";
import { scriptedExtractor } from "../../../test/scripted-extractor.ts";
import { toldAfter } from "../../../test/told-after.ts";
import { extractorHere } from "../../run/extractors.ts";

const airline = { from: "Kestrel Air", bulk: true };

test("two people who ask for two children are two subjects", async () => {
  const told = await toldAfter(async (dana) => {
    await dana.receives({ from: "Ana", text: "Please pick up Leo from school today at 1pm" });
    await dana.receives({ from: "Ben", text: "Please pick up Mia from school today at 4pm" });
  });
  expect(told).toEqual([expect.stringMatching(/^02T10:00 push .*Leo/), expect.stringMatching(/^02T13:00 push .*Mia/)]);
});

test("like-worded asks from many senders stay apart, and none is set beside the others", async () => {
  const real = extractorHere();
  let [findings, compared] = [undefined, 0];
  const extractor = {
    ...real,
    read: (...given) => (findings ??= real.read(...given)),
    compare: (...given) => ++compared && real.compare(...given),
  };
  const dana = await household({ start: "2026-03-02T09:00", extractor });
  const ask = { type: "message", at: dana.world.now, source: "sms", text: "Can you send me the signed lease?" };
  await dana.world.receive(
    Array.from({ length: 500 }, (_, n) => ({ ...ask, id: `f${n}`, thread: `p${n}`, from: `p${n}` })),
  );
  await dana.advanceTo("2026-03-02T09:01");
  expect([(await dana.noticings()).length, compared]).toEqual([500, 0]);
});

test("a flight that is cancelled in prose is news, and gets no closing push", async () => {
  const told = await toldAfter(async (dana) => {
    const bookings = [
      { kind: "flight", calendar: "c1", title: "Flight KS 12 to Denver", start: "2026-03-04T20:00:00Z" },
    ];
    await dana.receives({ ...airline, text: "Your booking is confirmed.", bookings });
    await dana.advanceTo("2026-03-03T18:00");
    await dana.receives({ ...airline, text: "We are sorry: your flight KS 12 to Denver tomorrow has been cancelled." });
  });
  expect(told).toEqual([expect.stringMatching(/^03T18:00 push .*Wed 4 Mar, 14:00 is cancelled/)]);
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

test.each([
  ["an answer", { text: "Yes, they're in the shed. Help yourself." }, 0],
  ["an answer in another language", { text: "Sí, claro, están en el cobertizo." }, 0],
  ["a reply about another matter", { text: "Did you see the match last night? What a goal" }, 1],
  ["the same answer to someone else", { to: "Ines", text: "Yes, they're in the shed. Help yourself." }, 1],
])("only an answer settles an ask: %s", async (_, reply, times) => {
  const told = await toldAfter(async (dana) => {
    await dana.receives({ from: "Perrin", text: "Can I borrow your hedge shears?" });
    await dana.writes({ to: "Perrin", ...reply });
  });
  expect(told.filter((word) => word.includes("shears"))).toHaveLength(times);
});

test("a promise is kept by an attachment", async () => {
  const story = (kept) => async (dana) => {
    const mail = { source: "mail", to: "perrin@example.com", subject: "Seed order" };
    await dana.writes({ ...mail, text: "I'll send you the seed order by noon on Thursday." });
    if (kept) await dana.writes({ ...mail, text: "Here you go.", attachments: [{ name: "order.pdf" }] });
  };
  expect([(await toldAfter(story(false))).length, (await toldAfter(story(true))).length]).toEqual([1, 0]);
});

test("a reworded reminder is nothing new", async () => {
  const told = await toldAfter(async (dana) => {
    await dana.receives({ from: "Perrin", text: "Can you send me the signed lease?" });
    await dana.advanceTo("2026-03-03T09:00");
    await dana.receives({ from: "Perrin", text: "Still need that lease from you, could you send it over?" });
  });
  expect(told).toHaveLength(1);
});

test("thanks for a promise do not show it kept", async () => {
  const told = await toldAfter(async (dana) => {
    await dana.receives({ from: "Ana", text: "I'll send you the signed contract on Wednesday." });
    await dana.writes({ to: "Ana", text: "Great, thanks!" });
  });
  expect(told).toEqual([expect.stringMatching(/^05T09:00 note .*Ana/)]);
});

test("a trip gets no push once the owner has told someone else that they are there", async () => {
  const real = extractorHere();
  const owners = scriptedExtractor({ "On board": { done: 0.9 }, "Still packing": { event: 0.3 } });
  async function toldIf(text) {
    const extractor = {
      ...real,
      read: (envelope, zone) => (envelope.message.fromOwner ? owners : real).read(envelope, zone),
      compare: async () => ({ other: 0.3, settles: 0.4, same: 0.3, accepts: 0, repeats: 0, changes: 0 }),
    };
    const dana = await household({ start: "2026-03-02T09:00", extractor });
    await dana.receives({ ...airline, text: "Your flight KS 12 to Denver departs today at 1:00 PM." });
    await dana.writes({ to: "Sam", text });
    await dana.advanceTo("2026-03-02T14:00");
    return dana.told();
  }
  expect(await toldIf("On board")).toEqual([]);
  expect(await toldIf("Still packing")).toMatchObject([{ at: "2026-03-02T10:00", via: "push" }]);
});

test("a visit that its sender calls off gets no push, though the encoder splits that between two relations", async () => {
  const relations = { other: 0.3, settles: 0.3, changes: 0.4, same: 0, accepts: 0, repeats: 0 };
  const real = extractorHere();
  const scripted = scriptedExtractor({ "Not coming": { cancelled: 0.9 }, "On our way": { event: 0.3 } });
  async function toldIf(text) {
    const read = (envelope, zone) => (envelope.message.text === text ? scripted : real).read(envelope, zone);
    const extractor = { ...real, read, compare: async () => relations };
    const dana = await household({ start: "2026-03-02T09:00", extractor });
    await dana.receives({ from: "Pipeworks", text: "We'll be at your door at 4pm today. Someone must let us in." });
    await dana.receives({ from: "Pipeworks", text });
    await dana.advanceTo("2026-03-02T17:00");
    return dana.told();
  }
  expect(await toldIf("Not coming")).toEqual([]);
  expect(await toldIf("On our way")).toMatchObject([{ via: "push" }]);
});
