import { expect, test } from "vitest";
import { testExtractor } from "../../../test/extractor.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { HOUR, utc } from "../../events/time.ts";

const extractor = {
  ...testExtractor,
  read: ({ message }) => Promise.reject(new RangeError(`Cannot parse ${message.text}`)),
};

test("a message that trips the extractor is kept and logged without its text, and delays no dose alert", async () => {
  const { post, get, world, pushes, logged } = await runningDaemon({
    extractor,
    env: { INSULA_PROACTIVITY: "notice" },
  });
  const at = utc(world.now());
  await post("/api/events", [
    { id: "m", at, source: "sms", thread: "t", from: "sam", text: "zebra" },
    { type: "care", id: "pill", at, title: "Pill", slots: ["12:05"] },
  ]);
  await world.pass(HOUR);
  expect(pushes).toMatchObject([{ at: "2026-03-02T18:50:00Z" }]);
  expect((await get("/api/messages")).total).toBe(1);
  // At once, and after 10, 20 and 40 minutes.
  expect(logged.filter(({ error }) => error)).toMatchObject(Array(4).fill({ error: { name: "RangeError" } }));
  expect(JSON.stringify(logged)).not.toContain("zebra");
});
