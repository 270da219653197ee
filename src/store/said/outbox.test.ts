import { expect, test } from "vitest";
import { household } from "../../../test/household.ts";
import { storeOfFormat } from "../../../test/stores.ts";
import { addMind } from "../drives/minds.ts";
import { migrate } from "../engines/migrate.ts";
import { addToOutbox, claim, claimsOf, hold, openActs } from "./outbox.ts";

const NOON = Date.parse("2026-03-02T18:00:00Z");

/** A released store with one push waiting under each key, brought up to date. */
async function upgradedWith(attemptsByKey) {
  const store = await storeOfFormat("010-chats-in-search");
  for (const [key, attempts] of Object.entries(attemptsByKey)) {
    const payload = JSON.stringify({ origin: "agent", text: key, cannotWait: false });
    const act = { key, at: NOON, kind: "push", payload, status: "waiting", attempts, due_at: NOON };
    await store.db
      .insertInto("outbox")
      .values({ owner: store.owner, ...act })
      .execute();
  }
  await migrate(store.db, store.engine);
  await addMind(store);
  return store;
}

test("a released store's open pushes have the tries that they had left, however often they were held", async () => {
  const store = await upgradedWith({ fresh: 0, held: 300, "held and tried": 202, tried: 4 });
  expect(await openActs(store)).toMatchObject([
    { attempts: 0, holds: 0 },
    { attempts: 0, holds: 3 },
    { attempts: 2, holds: 2 },
    { attempts: 4, holds: 0 },
  ]);
  const answers = Array(20).fill({ status: "not-sent", detail: "HTTP 429" });
  const dana = await household({ start: "2026-03-02T12:00", store, answers });
  await dana.advanceTo("2026-03-02T13:00");
  const tries = (key) => dana.pushes.filter(({ text }) => text === key).length;
  expect(["fresh", "held", "held and tried", "tried"].map(tries)).toEqual([5, 5, 3, 1]);
  expect(await openActs(store)).toEqual([]);
});

test("a job that runs again after its claim ended in a hold claims nothing", async () => {
  const { store } = await household({ start: "2026-03-02T12:00" });
  await addToOutbox(store, { key: "a", at: NOON, kind: "push", payload: {} });
  await hold(store, await claim(store, "a", 0, NOON), NOON, "quiet hours");
  expect(await claim(store, "a", 0, NOON)).toBeUndefined();
  const [held] = await openActs(store);
  expect(await claim(store, "a", claimsOf(held), NOON)).toMatchObject({ attempts: 1, holds: 1 });
});
