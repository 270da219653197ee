import { expect, test } from "vitest";
import { household } from "../../test/household.ts";
import { runningDaemon } from "../../test/running-daemon.ts";
import { inMoment } from "../mind/moment.ts";
import { scheduleFollowUp } from "../mind/waking/follow-ups.ts";
import { today } from "./today.ts";

const MINUTE = 60_000;

test("a source's outage leaves Today when it ends, and is back if the source fails again that day", async () => {
  let works = false;
  const poll = async () => (works ? { status: "heard", events: [] } : { status: "failed", detail: "no answer" });
  const listeners = [{ name: "mail", fingerprint: "", everyMs: MINUTE, limitMs: MINUTE, poll }];
  const dana = await household({ start: "2026-03-02T09:00", listeners });
  async function notesAt(time, working) {
    works = working;
    await dana.advanceTo(`2026-03-02T${time}`);
    return (await today(dana.store, dana.world.now)).map(({ origin }) => origin);
  }
  expect(await notesAt("10:00", false)).toEqual(["health"]);
  expect(await notesAt("12:00", true)).toEqual([]);
  expect(await notesAt("13:00", false)).toEqual(["health"]);
});

test("a follow-up whose wake may not have arrived is left as a note", async () => {
  const daemon = await runningDaemon({ agent: { wake: async () => ({ status: "unconfirmed", detail: "HTTP 502" }) } });
  await daemon.tool("schedule_follow_up", { at: "2026-03-02T12:05:00-06:00", about: "Ring the vet" });
  await daemon.world.pass(10 * MINUTE);
  expect((await daemon.get("/api/today")).notes).toMatchObject([{ text: expect.stringContaining("Ring the vet") }]);
});

test("a follow-up whose wake is refused only after the drives gave up on it is left as a note", async () => {
  async function wake({ prompt }) {
    if (!prompt.includes("Ring the vet")) return { status: "sent" };
    dana.world.sleepUntil(dana.world.now + 60 * MINUTE);
    return { status: "refused", detail: "HTTP 403" };
  }
  const dana = await household({ start: "2026-03-02T09:00", agent: { wake } });
  const { mind, now } = dana.world;
  await inMoment(mind, now, (moment) => scheduleFollowUp(moment, now + 5 * MINUTE, "Ring the vet"));
  await dana.advanceTo("2026-03-02T11:00");
  expect(await dana.told()).toMatchObject([{ via: "note", text: expect.stringContaining("Ring the vet") }]);
});
