import { expect, test } from "vitest";
import { BODY, wordsAt } from "../../extraction/span.ts";
import { amountIn, centsOf } from "./amount.ts";

test.each([
  ["$1,284.56", 128_456],
  ["1.284,56 €", 128_456],
  ["£1,284", 128_400],
  ["CHF 290.00", 29_000],
])("%s is %i hundredths", (sum, cents) => expect(centsOf(sum)).toBe(cents));

test("of a bill's rows, the one that the others add up to is owed", () => {
  const text = "€60,10 €14,30 €74,40";
  const rows = [0.9, 0.9, 0.7].map((owed, row) => {
    const span = { part: BODY, start: 7 * row, end: 7 * row + 6 };
    return { ...span, labels: {}, times: [], sums: [{ ...span, owed }] };
  });
  expect(wordsAt({ text }, amountIn({ text }, rows, []).span)).toBe("€74,40");
});
