import { expect, test } from "vitest";
import { household } from "../../../test/household.ts";
import { lastMessages } from "../heard/messages.ts";
import { indexMessages, messagesMatching } from "./search.ts";

test("a search finds a message at every letter of a word, by another form of it, and by its sender's name", async () => {
  const dana = await household({ start: "2026-03-02T09:00" });
  const texts = ["Allergic, running the organization", "The car is happy", "Überweisung fällig"];
  for (const text of texts)
    await dana.receives({ from: "+15555550101", fromName: text === texts[1] ? "Özlem" : "Bo", text });
  await indexMessages(dana.store);
  const found = async (query) =>
    (await lastMessages(dana.store, 9, undefined, messagesMatching(dana.store, query))).messages.map(
      ({ text }) => text,
    );

  for (const text of texts)
    for (const word of text.toLowerCase().split(/[ ,]+/))
      for (let end = 1; end <= word.length; end++) expect(await found(word.slice(0, end)), word).toContain(text);
  expect(await found("runs")).toEqual([texts[0]]);
  expect(await found("Özl hap")).toEqual([texts[1]]);
  for (const query of ["cart", "ch", "unning", "car running", "%", '"*']) expect(await found(query), query).toEqual([]);
});
