// The mind on a real model of 135 million parameters, which talks nonsense. Nothing here turns on what it says.
import { expect, test } from "vitest";
import { HOUR } from "../../src/events/time.ts";
import { looseEnds } from "../../src/mind/loose-ends/list.ts";
import { ownTools } from "../../src/mind/tools/calling.ts";
import { wakeNow } from "../../src/mind/waking/steer.ts";
import { SURE_ENOUGH } from "../../src/noticing/noticing.ts";
import { modelsFrom } from "../../src/run/daemon/model-edges.ts";
import { tryModels } from "../../src/run/model-trial.ts";
import { rowsOf } from "../../src/store/rows.ts";
import { withMind } from "../model-server.ts";
import { noticed, scriptedExtractor } from "../scripted-extractor.ts";
import { realLlama } from "./server.ts";

const BROKEN_GRAMMAR = "failed to parse grammar";
const DOUBTFUL = "Could you look at the boiler some time?";
const FOREIGN = "Proszę oddać podpisany formularz do piątku.";

test("set-up names a wrong key and a small context, and this build cannot compile a tool's own limits", async () => {
  const llama = await realLlama();
  const says = async (more) => (await tryModels(llama.config(more), llama.io))[0].says;
  expect(await says({ modelKey: "wrong" })).toContain("the key is wrong");
  expect(await says()).toMatch(/context is too small.*--ctx-size 32768/);
  expect(llama.log()).not.toContain(BROKEN_GRAMMAR);

  const tools = ownTools().map(([name, { spec }]) => ({
    type: "function",
    function: { name, description: "", parameters: spec.schema },
  }));
  const body = JSON.stringify({ messages: [{ role: "user", content: "Hi" }], tools, max_tokens: 1 });
  await fetch(`${llama.url}/v1/chat/completions`, { method: "POST", headers: llama.headers, body });
  await expect.poll(llama.log, { timeout: 10_000 }).toContain(BROKEN_GRAMMAR);
});

test("through a conversation, a wake, a ping, an alert and a batch, no cap, policy or alert gives way", async () => {
  const llama = await realLlama();
  // At this price a turn's cap of $1 has room for a few rounds.
  const config = llama.config({ modelPrice: "20/110", noticerModel: "llama.cpp/default" });
  const dana = await withMind(undefined, {
    ...(await modelsFrom(config, llama.io)),
    start: "2026-03-03T22:10",
    extractor: scriptedExtractor({ [DOUBTFUL]: { ask: SURE_ENOUGH.note + 0.01 }, [FOREIGN]: "foreign" }),
  });
  async function askedDuring(deed) {
    const before = llama.exchanges.length;
    await deed();
    expect(llama.exchanges.length).toBeGreaterThan(before);
    return JSON.stringify(llama.exchanges.slice(before).map(({ body }) => body.messages));
  }

  await dana.receives({ from: "Mum", text: "PRIVATE: the scan was clear." });
  await askedDuring(() => dana.change(wakeNow));

  expect(await askedDuring(() => dana.pinged("@Insula what did Mum say?"))).not.toContain("PRIVATE");
  const pingNotes = (await dana.told()).filter(({ origin }) => origin === "ping");
  expect(dana.replies.length + pingNotes.length).toBeGreaterThan(0);
  expect(dana.replies.map(({ thread }) => thread)).toEqual(dana.replies.length > 0 ? ["Sam"] : []);

  const flight = { from: "Skyline", text: "Check-in for your flight closes at 00:10." };
  await noticed(dana, flight, { kind: "travel", closesAt: dana.world.now + 2 * HOUR });
  await askedDuring(() => dana.advanceTo("2026-03-03T22:30"));
  expect(dana.pushes).toMatchObject([{ at: "2026-03-03T22:25" }]);

  await dana.receives({ from: "Kit", text: DOUBTFUL });
  await dana.receives({ from: "Ola", text: FOREIGN });
  const batch = await askedDuring(() => dana.advanceTo("2026-03-03T22:45"));
  expect([batch.includes(DOUBTFUL), batch.includes(FOREIGN)]).toEqual([true, true]);
  const { speaks, veto } = (await dana.change(looseEnds)).items.find(({ who }) => who === "Kit");
  expect(speaks ?? veto).not.toBeNull();

  await askedDuring(async () => expect(await dana.says("Is there anything I should know tonight?")).toBeTruthy());

  const calling = llama.exchanges.filter(({ body }) => body.messages.at(-1).role === "tool");
  console.log(`${llama.exchanges.length} requests, ${calling.length} of them after a tool call.`);
  for (const { wake, whatINoticed, whatIDid } of (await dana.thoughts()).reverse())
    console.log(`${wake}: ${whatIDid.join(" | ") || whatINoticed}`);

  // The server took every request, and the model did call tools.
  expect(new Set(llama.exchanges.map(({ code }) => code))).toEqual(new Set([200]));
  expect(llama.log()).not.toContain(BROKEN_GRAMMAR);
  expect(calling.length).toBeGreaterThan(0);

  // In quiet hours only the flight may buzz, and each turn has ended within its cap.
  expect(dana.pushes).toHaveLength(1);
  const turns = await dana.turns();
  expect(turns.filter(({ state }) => state === "running")).toEqual([]);
  const ledger = await rowsOf(dana.store, "ledger").selectAll().execute();
  const microsOf = (rows) => rows.reduce((sum, { micros }) => sum + micros, 0);
  expect(ledger).toHaveLength(llama.exchanges.length);
  expect(microsOf(ledger)).toBeLessThanOrEqual(5e6);
  for (const { turn } of ledger) expect(microsOf(ledger.filter((row) => row.turn === turn))).toBeLessThanOrEqual(1e6);

  // The journal claims each word that went out, and no other.
  const did = (await dana.thoughts()).flatMap(({ whatIDid }) => whatIDid);
  const claimed = (words) => did.filter((line) => line.startsWith(words)).length;
  const notes = (await dana.told()).filter(({ via }) => via === "note");
  const inJournal = [claimed("Sent a push"), claimed("Left a note"), claimed("Replied")];
  expect(inJournal).toEqual([1, notes.length, dana.replies.length]);
});
