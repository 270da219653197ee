import { expect, test } from "vitest";
import { household } from "../../../test/household.ts";
import { doing, withMind } from "../../../test/model-server.ts";
import { tablesHolding } from "../../../test/traces.ts";

async function wakeAt(dana, time) {
  dana.world.sleepUntil(dana.instant(time));
  await dana.advanceTo(time);
}

test("what quotes a message goes with it: the noticing, the push, the journal and a past calendar entry", async () => {
  const dana = await household({ start: "2026-03-02T09:00", settings: { keepDays: 30 } });
  const entry = (title, start, end) => dana.happens({ type: "calendar", title, start, end });
  await entry("Zygomat lunch", "2026-03-02T18:00:00Z", "2026-03-02T19:00:00Z");
  await entry("Sabbatical", "2026-03-02T18:00:00Z", "2026-09-01T00:00:00Z");
  await dana.receives({ from: "Zygomat", text: "We'll be at your door at 11am today. Someone must let us in." });
  await dana.advanceTo("2026-03-02T12:00");
  await wakeAt(dana, "2026-04-01T08:00");
  expect(await tablesHolding(dana, "Zygomat")).toEqual(
    expect.arrayContaining(["messages", "calendar", "noticings", "words", "outbox"]),
  );
  expect(await tablesHolding(dana, "at your door")).toContain("journal");
  await wakeAt(dana, "2026-04-01T16:00");
  expect([await tablesHolding(dana, "Zygomat"), await tablesHolding(dana, "at your door")]).toEqual([[], []]);
  expect(await tablesHolding(dana, "Sabbatical")).toEqual(["calendar"]);
});

test("a note stays while its matter is open", async () => {
  const dana = await household({ start: "2026-03-02T09:00", settings: { keepDays: 1 } });
  await dana.receives({ from: "Sam", text: "Can you send me the signed lease?" });
  await dana.advanceTo("2026-03-04T09:00");
  expect([await dana.told(), await dana.thoughts()]).toMatchObject([[{ via: "note" }], [{ reached: true }]]);
});

test("turns and the conversation go too, and what Insula was asked to remember stays", async () => {
  const script = doing({ conversation: [["memory", { action: "remember", text: "Dana likes quokkas" }]] });
  const dana = await withMind(script, { settings: { keepDays: 3 } });
  await dana.says("Zygomat called. Remember that I like quokkas.");
  await dana.pinged("@Insula who is Zygomat?");
  expect(await tablesHolding(dana, "Zygomat")).toEqual(expect.arrayContaining(["turns", "conversation"]));
  // The question that the gate had yet to look at is open on the first morning.
  for (const day of ["03-30", "04-03"]) await wakeAt(dana, `2026-${day}T09:00`);
  expect(await tablesHolding(dana, "Zygomat")).toEqual([]);
  expect(await tablesHolding(dana, "Dana likes quokkas")).toContain("memories");
});
