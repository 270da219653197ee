import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { household } from "../../test/household.ts";
import { lastMessages } from "./heard/messages.ts";

test("ids too long to index are stored on either engine, and still tell one message from another", async () => {
  const dana = await household({ start: "2026-03-02T09:00", settings: { proactivity: "off" } });
  // It does not compress.
  const long = createHash("shake256", { outputLength: 6000 }).digest("base64");
  for (const id of [`${long}a`, `${long}b`, `${long}a`]) await dana.receives({ id, from: long, text: "Hello\0" });
  const [start, end] = ["2026-03-03T15:00:00Z", "2026-03-03T16:00:00Z"];
  await dana.happens({ type: "calendar", id: long, title: "Dentist", start, end });
  expect((await lastMessages(dana.store, 10)).messages.map(({ text }) => text)).toEqual(["Hello", "Hello"]);
});
