import fc from "fast-check";
import { expect, test } from "vitest";
import { cutAtWord } from "./cut.ts";

test.for([
  ["one two three", 13, "one two three"],
  ["one two three", 12, "one two…"],
  ["one two three", 8, "one two…"],
  ["one two three", 7, "one…"],
  ["👩‍👩‍👧👩‍👩‍👧", 12, "👩‍👩‍👧…"],
])("%s in %i is %s", ([text, most, cut]) => expect(cutAtWord(text, most)).toBe(cut));

test("whatever is cut fits, and is how the text began", () => {
  const fits = (text, most) => {
    const cut = cutAtWord(text, most, Buffer.byteLength);
    return Buffer.byteLength(cut) <= most && cut.isWellFormed() && text.startsWith(cut.replace(/…$/, ""));
  };
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", maxLength: 60, size: "max" }), fc.integer({ min: 3, max: 90 }), fits),
    { seed: 1 },
  );
});
