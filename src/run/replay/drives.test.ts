import { expect, test } from "vitest";
import { gaps, MONDAY } from "../../../test/drive-life.ts";
import { DAY, MINUTE, SECOND } from "../../events/time.ts";
import { replay } from "./replay.ts";

async function replayed(events, options) {
  const findings = events.map(([minute, event]) => ({ event: { ...event, at: MONDAY + minute * MINUTE } }));
  const { signals, wakes } = await replay(findings, {
    zone: "UTC",
    owner: ["Dana"],
    from: MONDAY,
    until: MONDAY + 3 * DAY,
    ...options,
  });
  const fired = (name) =>
    signals.filter(({ signal }) => signal === name).map((one) => ({ ...one, minute: (one.at - MONDAY) / MINUTE }));
  return { signals, wakes, fired };
}

const reading = (sensor, value) => ({ type: "reading", sensor, value });

test.each([10, 60, 300])("at a tick of %i seconds an idle replay keeps to the table", async (tickS) => {
  const { fired, wakes } = await replayed([], { tickMs: tickS * SECOND });
  for (const [signal, least, most] of [
    ["anxiety", 120, 120],
    ["social", 18, 25],
    ["maintenance", 60, 60],
    ["curiosity", 75, 120],
    ["stale", 150, 240],
    ["drift", 720, 720],
    ["boredom", 270, 330],
  ]) {
    const waits = gaps(fired(signal));
    expect(waits.length, signal).toBeGreaterThan(3);
    expect(
      waits.filter((wait) => wait < least || wait > most),
      signal,
    ).toEqual([]);
    expect(
      fired(signal).filter(({ forced }) => forced !== (least === most)),
      signal,
    ).toEqual([]);
  }
  expect(fired("uncanny")).toEqual([]);
  expect(wakes).toBe(0);
});

test("with an agent and an eventful day, every tick gives the same signals and counts each wake", async () => {
  const day = [
    [181.5, reading("errors", 2)],
    [500, reading("pending", 5)],
    [540, reading("context", 0.8)],
    [600, { type: "quiet", hours: 2 }],
    [610, reading("anomaly", 0.9)],
    [1400, { type: "boost", signal: "drift", amount: 1 }],
  ];
  const runs = [];
  for (const tickS of [10, 60, 300]) runs.push(await replayed(day, { agent: true, tickMs: tickS * SECOND }));
  const [{ signals, wakes, fired }] = runs;
  for (const run of runs) expect(run.signals).toEqual(signals);
  const woke = (name) =>
    fired(name)
      .filter((one) => one.woke)
      .map(({ minute }) => minute);
  expect([woke("anxiety"), woke("uncanny"), woke("drift")]).toEqual([[181.5], [720], [1400]]);
  expect(wakes).toBe(new Set(signals.filter((one) => one.woke).map(({ at }) => at)).size);
});
