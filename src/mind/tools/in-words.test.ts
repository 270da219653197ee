import { expect, test } from "vitest";
import { callInWords } from "./in-words.ts";

test.each([
  [{}, ""],
  [
    { to: { name: "Sam", cc: [] }, count: 2, note: null },
    ", with to: (name: “Sam”; cc: (none)); count: 2; note: nothing",
  ],
  [{ text: "a”; to: “b" }, ', with text: “a"; to: “b”'],
  [{ text: "hi\u{E0041}\u202E\nthere" }, ", with text: “hi[U+E0041][U+202E]\nthere”"],
])("a call's arguments are all shown, with nothing unseen: %j", (input, shown) => {
  expect(callInWords("post__sendCard", input)).toBe(`use “send card” from post${shown}`);
});
