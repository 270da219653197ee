import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { household } from "../../test/household.ts";
import { emptyStore } from "../../test/stores.ts";
import { lastMessages } from "./heard/messages.ts";
import { addWord, wordsSince } from "./said/words.ts";
import { inTransaction } from "./store.ts";

test("ids too long to index are stored on either engine, and still tell one message from another", async () => {
  const dana = await household({ start: "2026-03-02T09:00", settings: { proactivity: "off" } });
  // It does not compress.
  const long = createHash("shake256", { outputLength: 6000 }).digest("base64");
  for (const id of [`${long}a`, `${long}b`, `${long}a`]) await dana.receives({ id, from: long, text: "Hello\0" });
  const [start, end] = ["2026-03-03T15:00:00Z", "2026-03-03T16:00:00Z"];
  await dana.happens({ type: "calendar", id: long, title: "Dentist", start, end });
  expect((await lastMessages(dana.store, 10)).messages.map(({ text }) => text)).toEqual(["Hello", "Hello"]);
});

const word = (id) => ({ id, at: 1, origin: "agent", subject: id, via: "note", text: id, noticing: null, entry: id });

test.each([1, 100, 250])("a transaction reads its own %i writes, in the order that they were made", async (count) => {
  const ids = Array.from({ length: count }, (_, index) => `w${index}`);
  const read = await inTransaction(await emptyStore(), async (store) => {
    for (const id of ids) await addWord(store, word(id));
    return wordsSince(store, 0);
  });
  expect(read.map(({ id }) => id)).toEqual(ids);
});

test.each([
  ["its commit", async () => {}],
  ["a read", (store) => wordsSince(store, 0)],
])("a write that fails just before %s undoes its transaction, and names its own cause", async (_, next) => {
  const owned = await emptyStore();
  const failing = inTransaction(owned, async (store) => {
    for (const id of ["one", "one", "two"]) await addWord(store, word(id));
    await next(store);
  });
  await expect(failing).rejects.toThrow(/unique constraint/i);
  await inTransaction(owned, (store) => addWord(store, word("three")));
  expect((await wordsSince(owned, 0)).map(({ id }) => id)).toEqual(["three"]);
});

test("work that throws leaves none of its writes for the connection's next transaction", async () => {
  const owned = await emptyStore();
  const failing = inTransaction(owned, (store) => addWord(store, word("one")).then(() => Promise.reject("no")));
  await expect(failing).rejects.toBe("no");
  expect(await inTransaction(owned, (store) => wordsSince(store, 0))).toEqual([]);
});
