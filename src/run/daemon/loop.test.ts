import { expect, test } from "vitest";
import { virtualWorld } from "../../../test/running-daemon.ts";
import { MINUTE } from "../../events/time.ts";
import { Loop } from "./loop.ts";

/** A loop whose first steps each leave a backlog. */
function loopBehindBy(backlog) {
  const world = virtualWorld(0);
  const steppedAt = [];
  const step = async (now) => (steppedAt.push(now) <= backlog ? now : now + MINUTE);
  return { world, steppedAt, loop: new Loop({ step, failed: expect.unreachable, tickMs: () => MINUTE }, world) };
}

test("events are stepped at once when there is no backlog", async () => {
  const { world, loop, steppedAt } = loopBehindBy(0);
  for (const _ of [1, 2, 3]) {
    loop.stirForArrivals();
    await world.pass(10);
  }
  expect(steppedAt).toEqual([0, 10, 20]);
});

test("a backlog makes way for a run of arrivals, is stepped each second all the same, and is then read at full speed", async () => {
  const { world, loop, steppedAt } = loopBehindBy(6);
  while (world.now() < 2500) {
    loop.stirForArrivals();
    await world.pass(10);
  }
  await world.pass(1000);
  expect(steppedAt).toEqual([0, 1000, 2000, 2520, 2550, 2550, 2550]);
});

test("a look waits for the step that earlier arrivals made due, backlog or not", async () => {
  const { world, loop, steppedAt } = loopBehindBy(1);
  loop.stirForArrivals();
  await world.pass(10);
  loop.stirForArrivals();
  await loop.settled();
  expect(steppedAt).toEqual([0, 10]);
});
