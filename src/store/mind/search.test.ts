import fc from "fast-check";
import { expect, test } from "vitest";
import { emptyStore } from "../../../test/stores.ts";
import { addMessage } from "../heard/messages.ts";
import { indexMessages, searchMessages, sourcesOf } from "./search.ts";

// The last two end alike, so SQLite's index gives them one word.
const THREADS = ["a", 'Zoë\'s "club" OR *', `1${"x".repeat(40)}`, `2${"x".repeat(40)}`];
const SOURCES = ["mail", "sms"];

test("a search gives the newest matches, in whatever order they were stored", async () => {
  const line = fc.record({
    at: fc.nat(30),
    source: fc.constantFrom(...SOURCES),
    thread: fc.constantFrom(...THREADS),
    text: fc.constantFrom("lake", "hall"),
  });
  const chat = fc.record({
    thread: fc.constantFrom(...THREADS, "none"),
    source: fc.constantFrom(...SOURCES, undefined),
  });
  const asked = fc.record({
    query: fc.constantFrom("lakes", undefined),
    until: fc.nat(40),
    most: fc.integer({ min: 1, max: 4 }),
    chat: fc.option(chat, { nil: undefined }),
  });
  const searches = fc.array(asked, { minLength: 10 });
  const property = fc.asyncProperty(fc.array(line, { minLength: 80 }), searches, async (lines, searches) => {
    const store = await emptyStore();
    const messages = lines.map((one, id) => ({ ...one, id: `${id}`, from: "Sam" }));
    for (const message of messages) await addMessage(store, message);
    await indexMessages(store);
    for (const { query, chat, until, most } of searches) {
      const matches = messages
        .filter(({ text, at }) => (!query || text === "lake") && at <= until)
        .filter(({ thread, source }) => !chat || (thread === chat.thread && source === (chat.source ?? source)))
        .sort((a, b) => b.at - a.at || b.id - a.id);
      expect(await searchMessages(store, { query, chat, until, most })).toMatchObject(matches.slice(0, most));
    }
    await store.db.destroy();
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test("a thread's sources are those that hold a message of it", async () => {
  const store = await emptyStore();
  expect(await sourcesOf(store, "Sam")).toEqual([]);
  for (const [source, thread] of Object.entries({ chat: "Sam", mail: "Jo", sms: "Sam" }))
    await addMessage(store, { source, thread, id: "1", at: 0, from: thread, text: "Hello." });
  expect(await sourcesOf(store, "Sam")).toEqual(["chat", "sms"]);
  await store.db.destroy();
});
