import { expect, test } from "vitest";
import { bundled, withFault } from "./bundle.ts";
import { PLANTED } from "./planted.ts";

const { simulate } = await bundled();

test.each([
  ["alone", 1],
  ["with an agent", 2],
  ["with a model", 3],
  ["with both", 10],
])("five days of crashes and failing edges break no promise, %s (seed %i)", async (_, seed) => {
  const { failure, counts } = await simulate(seed, 5);
  expect(failure).toBeUndefined();
  for (const what of ["crashes", "pushes", "dose alerts", "mails moved", "slow extractions"])
    expect(counts[what], what).toBeGreaterThan(0);
});

test("a seed gives the same days again", async () => {
  expect(await simulate(24, 1)).toEqual(await simulate(24, 1));
});

test("each planted fault still fits the source, and the oracle catches one", async () => {
  for (const fault of PLANTED) withFault(fault);
  const fault = PLANTED.find(({ breaks }) => breaks === "no secret shows");
  const { failure } = await (await bundled(fault)).simulate(1, 10);
  expect(failure?.promise).toBe(fault.breaks);
});
