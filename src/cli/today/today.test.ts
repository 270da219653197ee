import { expect, test } from "vitest";
import { insulaWith } from "../../../test/command-line.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { HOUR, utc } from "../../events/time.ts";

async function atTheTerminal() {
  const daemon = await runningDaemon({ agent: undefined, env: { INSULA_OWNER: "Dana", INSULA_PROACTIVITY: "notice" } });
  const insula = insulaWith({ INSULA_HOME: daemon.home, INSULA_TOKEN: daemon.token });
  return { ...daemon, insula, said: async (...args) => (await insula(...args)).stdout };
}

test("a note is shown with its message, as text, and leaving its sender alone can be undone", async () => {
  const { post, world, said } = await atTheTerminal();
  const text = "Dana, could you sign the lease by tomorrow at 9am?";
  await post("/api/events", {
    id: "m1",
    at: utc(world.now()),
    source: "sms",
    thread: "sam",
    from: "Sam",
    fromName: "Sam\u001b[2J",
    text,
  });
  await world.pass(HOUR);
  const page = await said("today");
  expect(page).toMatch(
    /Within a day\n {2}\w{4} {2}Sam.* lease .*\n +Sam.* · SMS · Mon 2 Mar, 12:00: “Dana, could you sign/,
  );
  expect(page).not.toContain("\u001b");
  const left = await said("today", "leave", /leave (\w+)$/m.exec(page)[1]);
  expect(left).toContain("I will say nothing of anything from “Sam”.");
  expect(await said("instruct", "--remove", /--remove (\w+)/.exec(left)[1])).toBe(
    "Removed: I will say nothing of anything from “Sam”.\n",
  );
});

test("doses are added as people write times, and one that was given stays in view when they change", async () => {
  const { insula, said } = await atTheTerminal();
  expect(await insula("care", "add", "Drops", "8")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not a time"),
  });
  expect(await said("care", "add", "Miso's insulin", "12pm,", "12:30", "AM")).toContain("daily at 00:30, 12:00");
  expect(await said("care", "log", "Miso’s")).toBe("Miso's insulin: the dose of Mon 2 Mar, 12:00 is logged.\n");
  await said("care", "change", "insulin", "13:00", "--until", "2026-03-04");
  expect(await said("care")).toBe(
    "Miso's insulin: daily at 13:00, through Wed 4 Mar\n\nToday\n  12:00  Miso's insulin  logged at 12:00\n  13:00  Miso's insulin  upcoming\n",
  );
});
