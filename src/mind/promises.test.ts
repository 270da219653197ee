import { expect, test, vi } from "vitest";
import { household } from "../../test/household.ts";

const ASK = {
  id: "ask",
  at: "2026-03-02T18:00:00Z",
  from: "Sam",
  text: "Dana, could you sign the lease by tomorrow at 9am?",
};

test("reading an unchanged thread a hundred times gives one word", async () => {
  const dana = await household({ start: "2026-03-02T12:00" });
  for (let times = 0; times < 100; times++) {
    await dana.receives(ASK);
    await dana.world.runThrough(dana.world.now + 10 * 60_000);
  }
  expect(await dana.told()).toMatchObject([{ via: "note" }]);
});

test("silence is a success: an agent that says nothing sends nothing, and is not woken again for it", async () => {
  const agent = { wake: vi.fn(async () => ({ status: "sent" })) };
  const dana = await household({ start: "2026-03-02T12:00", agent });
  await dana.happens({ type: "boost", signal: "stale", amount: 1 });
  await dana.advanceTo("2026-03-02T12:15");
  expect([agent.wake.mock.calls.length, await dana.told(), dana.pushes]).toEqual([1, [], []]);
});
