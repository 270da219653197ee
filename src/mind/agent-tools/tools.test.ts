import { expect, test } from "vitest";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { HOUR, MINUTE, utc } from "../../events/time.ts";
import { wordsOf } from "../../store/said/words.ts";

test("a steering call shows in the very next status, behind a backlog too", async () => {
  const { tool, post } = await runningDaemon();
  const line = { at: "2026-03-01T12:00:00Z", source: "sms", thread: "t", from: "sam", text: "hi" };
  await post(
    "/api/events",
    Array.from({ length: 2000 }, (_, id) => ({ ...line, id: `${id}` })),
  );
  await tool("interoception_boost_signal", { signal: "CURIOSITY" });
  await tool("interoception_report", { sensor: "pending", value: 3 });
  await tool("interoception_set_quiet", { duration_hours: 1.5 });
  expect(await tool("interoception_get_status")).toMatchObject({
    quiet_until: "2026-03-02T19:30:00Z",
    drive_pressures: { curiosity: { pressure: 0.4 }, social: { pending: 3 } },
  });
  expect(await tool("interoception_clear_quiet")).toEqual({ quiet_mode: false, quiet_until: null });
});

test("a wrong call is an error that names its cause, and changes nothing", async () => {
  const { tool } = await runningDaemon();
  const before = await tool("interoception_get_status");
  for (const [name, input, says] of [
    ["interoception_boost_signal", { signal: "constructor" }, "use one of uncanny"],
    ["interoception_get_signal_history", { signal: "hunger" }, "unknown signal"],
    ["interoception_set_quiet", { duration_hours: -1 }, "duration_hours"],
    ["interoception_record_outcome", { signal: "social", outcome: "great" }, "outcome"],
    ["interoception_report", { sensor: "context", value: 80 }, "80% is 0.8"],
    ["schedule_follow_up", { at: "2026-03-02T15:00:00", about: "x" }, "offset"],
    ["schedule_follow_up", { at: "2025-03-02T15:00:00Z", about: "x" }, "it is now 2026-03-02T18:00:00Z"],
    ["tell_owner", { message: " " }, "message"],
  ]) {
    expect((await tool(name, input)).error).toContain(says);
  }
  expect(await tool("interoception_get_status")).toEqual(before);
});

test("an outcome shows in its signal's history, a later one replaces it, and it stays with its firing", async () => {
  const { tool, world } = await runningDaemon();
  const outcomes = async () =>
    (await tool("interoception_get_signal_history", { signal: "stale" })).emissions.map(({ outcome }) => outcome);
  expect(await tool("interoception_boost_signal", { signal: "stale", amount: 1 })).toMatchObject({ fired: true });
  expect(await outcomes()).toEqual(["acknowledged"]);
  await tool("interoception_record_outcome", { signal: "stale", outcome: "high_engagement" });
  expect(await outcomes()).toEqual(["high_engagement"]);
  await world.pass(31 * MINUTE);
  await tool("interoception_boost_signal", { signal: "stale", amount: 1 });
  expect(await outcomes()).toEqual(["acknowledged", "high_engagement"]);
});

test("with no subject, only the same words again within a day are a repeat", async () => {
  const { tool } = await runningDaemon();
  const tell = async (message) => (await tool("tell_owner", { message })).status;
  expect(await tell("CI job lint failed on main at commit abc123")).toBe("noted");
  expect(await tell("CI job test failed on main at commit def456")).toBe("noted");
  expect(await tell("CI job lint failed on main at commit abc123.")).toBe("refused");
});

test("a subject pushes for each change of state, three times an hour, and a nag is a note", async () => {
  const { tool, pushes, world } = await runningDaemon();
  const tell = async (state) =>
    (await tool("tell_owner", { message: `The build of main is ${state}`, urgent: true, subject: "ci" })).status;
  const fates = [];
  for (const state of ["red", "now red!", "green", "red", "green"]) fates.push(await tell(state));
  expect(fates).toEqual(["sent", "refused", "sent", "sent", "noted"]);
  await world.pass(HOUR);
  expect([await tell("red in 40 tests"), await tell("red in 41 tests")]).toEqual(["sent", "noted"]);
  expect(await tell("red in 0 tests")).toBe("sent");
  expect(pushes).toHaveLength(5);
});

test("a secret in a subject is not stored", async () => {
  const { tool, daemon } = await runningDaemon();
  await tool("tell_owner", { message: "A login has leaked.", subject: "The password is Tr0ub4dor&3" });
  const words = await daemon.mind.look(({ store }) => wordsOf(store).execute());
  expect(words).toMatchObject([{ subject: "agent:the password is [hidden]" }]);
});

test("with no channel, an urgent word is on Today at once, at night too, and is not called sent", async () => {
  const { tool, get } = await runningDaemon({ phone: undefined, start: "2026-03-02T23:00:00-06:00" });
  expect(await tool("tell_owner", { message: "The boiler is off.", urgent: true })).toMatchObject({
    status: "noted",
    sent: false,
  });
  expect((await get("/api/today")).notes).toMatchObject([{ text: "The boiler is off." }]);
});

test("an agent cannot pass quiet hours, use up a dose's subject, or learn of other words", async () => {
  const { tool, post, pushes, world } = await runningDaemon({ start: "2026-03-02T23:00:00-06:00" });
  const subject = `care:pill:${Date.parse("2026-03-02T23:10:00-06:00")}`;
  await post("/api/events", { type: "care", id: "pill", at: utc(world.now()), title: "Pill", slots: ["23:10"] });
  const held = await tool("tell_owner", { message: "Wake up.", urgent: true, cannotWait: true, subject });
  expect(held).toMatchObject({ status: "held", held_until: "2026-03-03T13:00:00Z" });
  await world.pass(HOUR);
  expect(pushes).toMatchObject([{ text: "The 23:10 dose has not been logged." }]);
  expect(await tool("tell_owner", { message: "Pill: the 23:10 dose has not been logged." })).toMatchObject({
    status: "noted",
  });
});

test("one follow-up scheduled twice is one, and wakes the agent on time, at night too", async () => {
  const { tool, advanceTo, wakes } = await runningDaemon({ start: "2026-03-02T23:00:00-06:00" });
  await tool("schedule_follow_up", { at: "2026-03-03T01:00:00-06:00", about: "Check build 12." });
  const again = await tool("schedule_follow_up", { at: "2026-03-03T07:00:30Z", about: "check build 12" });
  expect(again).toMatchObject({ duplicate: true, at: "2026-03-03T07:00:00Z" });
  await advanceTo("2026-03-03T03:00:00-06:00");
  expect(wakes).toMatchObject([{ at: "2026-03-03T07:00:00Z", prompt: expect.stringContaining('"Check build 12."') }]);
  expect((await tool("interoception_get_status")).follow_ups_waiting).toBe(0);
});

test("a follow-up with no agent to wake is left as a note", async () => {
  const { tool, world, get } = await runningDaemon({ agent: undefined });
  await tool("schedule_follow_up", { at: utc(world.now() + MINUTE), about: "Renew the domain." });
  await world.pass(MINUTE);
  expect((await get("/api/today")).notes).toMatchObject([{ text: expect.stringContaining("Renew the domain.") }]);
});

test("while the owner talks with the agent only trouble wakes it, and the rest comes as one wake after", async () => {
  const { tool, wakes, world } = await runningDaemon();
  const woken = () => wakes.map(({ at, signals }) => [at.slice(11, 16), ...signals.map(({ signal }) => signal)]);
  await tool("interoception_report", { sensor: "talking", value: 1 });
  await tool("interoception_boost_signal", { signal: "stale", amount: 1 });
  await tool("schedule_follow_up", { at: utc(world.now() + MINUTE), about: "Check build 12." });
  await world.pass(5 * MINUTE);
  await tool("interoception_report", { sensor: "talking", value: 1 });
  await tool("interoception_report", { sensor: "errors", value: 1 });
  await world.pass(11 * MINUTE);
  expect(woken()).toEqual([
    ["18:05", "anxiety"],
    ["18:15", "stale", "follow_up"],
  ]);

  await tool("interoception_report", { sensor: "talking", value: 1 });
  await tool("interoception_boost_signal", { signal: "curiosity", amount: 1 });
  await world.pass(MINUTE);
  await tool("interoception_report", { sensor: "talking", value: 0 });
  await world.pass(0);
  expect(woken().at(-1)).toEqual(["18:17", "curiosity"]);
});

async function withAReminder(env) {
  const it = await runningDaemon({ env });
  const text = "Remind me tomorrow at 9am to ring the vet";
  await it.post("/api/events", { type: "instruction", id: "i1", at: utc(it.world.now()), text });
  return { ...it, id: (await it.get("/api/loose-ends")).items[0].id };
}

test("an agent gets counts of the loose ends, and can neither read nor close one that is not shared", async () => {
  const { tool, get, id } = await withAReminder();
  const list = await tool("list_loose_ends");
  expect(list).toMatchObject({ total: 1, counts: { reminder: 1 }, shared: false });
  expect(JSON.stringify(list)).not.toContain("vet");
  expect((await tool("close_loose_end", { id })).error).toContain("not shared");
  expect((await get("/api/loose-ends")).items).toHaveLength(1);
});

test("shared loose ends are marked as others' words, and the owner can undo the agent's closing", async () => {
  const { tool, post, get, id } = await withAReminder({ INSULA_SHARE_LOOSE_ENDS: "on" });
  const [{ others_words, ...own }] = (await tool("list_loose_ends")).items;
  expect(others_words.summary).toContain("ring the vet");
  expect(JSON.stringify(own)).not.toContain("vet");
  expect(await tool("close_loose_end", { id: own.id })).toEqual({ closed: true, id });
  expect((await tool("list_loose_ends")).total).toBe(0);
  expect((await tool("close_loose_end", { id })).error).toContain("No open loose end");
  expect((await get("/api/mind/thoughts")).items[0].whyILooked).toContain("close_loose_end");
  await post(`/api/loose-ends/${id}`, { choice: "undo" });
  expect((await tool("list_loose_ends")).total).toBe(1);
});
