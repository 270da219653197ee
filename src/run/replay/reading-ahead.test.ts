import { expect, test } from "vitest";
import { household } from "../../../test/household.ts";
import { scriptedExtractor } from "../../../test/scripted-extractor.ts";
import { ownerKnownAs } from "../../events/people.ts";
import { MINUTE } from "../../events/time.ts";
import { citedMessage } from "../../store/heard/messages.ts";
import { readingAhead } from "./reading-ahead.ts";

const START = Date.parse("2026-03-02T15:00Z");
const owner = ownerKnownAs(["Dana", "dana@example.com"]);

const mails = (...given) =>
  given.map((more, n) => ({
    type: "message",
    id: `m${n}`,
    at: START + n * MINUTE,
    source: "mail",
    thread: `t${n}`,
    from: "ann@example.com",
    text: "Hello",
    ...more,
  }));

/** It signs its findings with its name, and keeps what it was asked. */
function named(model) {
  const asked = [];
  const read = async ({ message }) => {
    asked.push(message);
    return { model, sentences: [] };
  };
  return { ...scriptedExtractor(), read, asked };
}

/** Whose findings the real mind stored for each. `change` alters a message after it was foreseen. */
async function readers(events, others, change = (event) => event) {
  const scope = { owner, zone: "UTC", from: START, until: Number.POSITIVE_INFINITY };
  const { extractor, through } = readingAhead(named("own"), others, scope);
  const { world, store } = await household({ start: "2026-03-02T15:00Z", zone: "UTC", extractor, settings: { owner } });
  for (const [event] of through(events.map((event) => [event]))) {
    await world.runUpTo(event.at);
    await world.receive([change(event)]);
  }
  await world.runThrough(world.now);
  return Promise.all(events.map(async (event) => (await citedMessage(store, event)).findings.model));
}

test("a stranger, the owner, someone now known and a reply are each read ahead, in turns, and with no secret", async () => {
  const others = [named("a"), named("b")];
  const events = mails(
    {},
    { from: "dana@example.com", to: ["Ann@example.com"] },
    { text: "The wifi password is hunter2-Zq9" },
    { from: "bo@example.com", replyTo: "m0" },
  );
  expect(await readers(events, others)).toEqual(["a", "b", "a", "b"]);
  expect(JSON.stringify(others[0].asked)).not.toContain("hunter2");
});

test("what was read ahead is not used for a message that turns out otherwise", async () => {
  const changes = { m0: { text: "Goodbye" }, m1: { bulk: true } };
  const change = (event) => ({ ...event, ...changes[event.id] });
  expect(await readers(mails({}, {}, {}), [named("a")], change)).toEqual(["own", "own", "a"]);
});

test("a process that fails costs no message", async () => {
  const broken = { read: () => Promise.reject(new Error("It ended.")) };
  expect(await readers(mails({}, {}), [broken, named("b")])).toEqual(["own", "b"]);
});

test("a long input comes through whole and in order, and neither history nor what is past the end is read", () => {
  const [other, events] = [named("a"), mails(...Array(200).fill({}))];
  const scope = { owner, zone: "UTC", from: events[10].at, until: events[149].at };
  const batches = events.map((event) => [event]);
  expect([...readingAhead(named("own"), [other], scope).through(batches)]).toEqual(batches);
  expect(other.asked.map(({ id }) => id)).toEqual(events.slice(10, 150).map(({ id }) => id));
});
