import { expect, test } from "vitest";
import { secondsToFetch, secondsToRead } from "./pace.ts";

test("the time left follows the pace so far, and is unknown before there is one", () => {
  const sync = { taken: 100, remaining: 300, began_at: 0, due_at: 10_000, unread: 400 };
  expect([0, 10_000].map((now) => secondsToFetch(sync, now))).toEqual([null, 30]);
  expect([400, 300, 0].map((unread) => secondsToRead([sync], unread, 15_000))).toEqual([null, 15, null]);
});
