import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchStore } from "../engines/sqlite.ts";
import { addMessage } from "../heard/messages.ts";
import { findMessages, indexMessages } from "./search.ts";

test("a search gives the newest matches, in whatever order they were stored", async () => {
  const line = fc.record({ at: fc.nat(30), thread: fc.constantFrom("a", "b"), text: fc.constantFrom("lake", "hall") });
  const asked = fc.record({
    until: fc.nat(40),
    most: fc.integer({ min: 1, max: 4 }),
    thread: fc.constantFrom("a", undefined),
  });
  const property = fc.asyncProperty(
    fc.array(line, { minLength: 40 }),
    asked,
    async (lines, { thread, until, most }) => {
      const store = await scratchStore();
      const messages = lines.map((one, id) => ({ ...one, id: `${id}`, source: "sms", from: "Sam" }));
      for (const message of messages) await addMessage(store, message);
      await indexMessages(store);
      const found = await findMessages(store, { query: "lakes", chat: thread && { thread }, until, most });
      await store.db.destroy();
      const matches = messages.filter(
        (one) => one.text === "lake" && one.at <= until && one.thread === (thread ?? one.thread),
      );
      expect(found).toMatchObject(matches.sort((a, b) => b.at - a.at || b.id - a.id).slice(0, most));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
