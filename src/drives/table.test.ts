import { describe, expect, test } from "vitest";
import { driveLife, gaps, minutes } from "../../test/drive-life.ts";

const WEEK = 7 * 1440;
const alone = (options) => driveLife({ hasAgent: false, ...options });

describe("left idle", () => {
  const life = alone().until(WEEK);

  test.each([
    ["social", 18, 25],
    ["curiosity", 75, 120],
    ["stale", 150, 240],
    ["boredom", 270, 330],
  ])("%s fires all over %i to %i minutes", (signal, least, most) => {
    const waits = gaps(life.fired(signal));
    expect(Math.min(...waits)).toBeGreaterThanOrEqual(least);
    expect(Math.max(...waits)).toBeLessThanOrEqual(most);
    expect(Math.max(...waits) - Math.min(...waits)).toBeGreaterThan((most - least) * 0.7);
    expect(life.fired(signal).some(({ forced }) => forced)).toBe(false);
  });

  test.each([
    ["anxiety", 120],
    ["maintenance", 60],
    ["drift", 720],
  ])("%s is forced every %i minutes", (signal, max) => {
    expect(new Set(gaps(life.fired(signal)))).toEqual(new Set([max]));
    expect(life.fired(signal).every(({ forced }) => forced)).toBe(true);
  });

  test("uncanny never fires, and with no agent nothing wakes", () => {
    expect(life.fired("uncanny")).toEqual([]);
    expect(life.signals.filter(({ woke }) => woke)).toEqual([]);
  });

  test.each([10, 60, 300])("a tick of %i seconds moves no firing", (tickS) => {
    expect(alone({ tickS }).until(WEEK).signals).toEqual(life.signals);
  });

  test("another seed gives another rhythm", () => {
    expect(minutes(alone({ seed: 2 }).until(100).fired("social"))).not.toEqual(
      minutes(alone().until(100).fired("social")),
    );
  });
});

describe("readings", () => {
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

  test("five pending items about halve social's wait", () => {
    expect(mean(gaps(alone().poll("pending", 5, 30, 1440).fired("social")))).toBeCloseTo(11.5, 0);
  });

  test("more than ten items count as ten", () => {
    const fired = (count) => minutes(alone().poll("pending", count, 30, 300).fired("social"));
    expect(fired(500)).toEqual(fired(10));
  });

  test("a new item fires social within 10 minutes", () => {
    expect(alone().read("pending", 0).until(1).read("pending", 1).until(30).fired("social")[0].minute).toBe(11);
  });

  test.each([
    [0.5, 60],
    [0.6, 33.75],
    [0.8, 16.25],
    [1, 10],
  ])("context at %f fires maintenance every %f minutes", (context, wait) => {
    const waits = gaps(alone().poll("context", context, 7, 300).fired("maintenance"));
    expect(waits.slice(0, 3)).toEqual(Array(3).fill(expect.closeTo(wait)));
    for (const gap of waits) expect(gap).toBeCloseTo(wait);
  });

  test("a reading stands for 90 minutes", () => {
    const fired = minutes(alone().read("context", 0.8).until(200).fired("maintenance"));
    // The sixth cycle is half full when the reading lapses, and the other half takes 26.25 of weight at gain 1.
    expect(fired).toEqual([16.25, 32.5, 48.75, 65, 81.25, 119.375, 179.375]);
  });

  test("an error fires anxiety at once, and an anomaly of 0.5 uncanny", () => {
    const life = alone()
      .until(3)
      .read("anomaly", 0.49)
      .read("errors", 0)
      .until(4)
      .read("errors", 1)
      .read("anomaly", 0.5);
    expect(life.signals).toMatchObject([
      { signal: "anxiety", minute: 4, forced: false, pressure: 1 },
      { signal: "uncanny", minute: 4, forced: false, pressure: 1 },
    ]);
  });

  test("an error does not wait behind a check that found all calm", () => {
    expect(minutes(alone().until(121).read("errors", 1).fired("anxiety"))).toEqual([120, 121]);
  });

  test("a boost adds its amount once, and acting releases it", () => {
    const life = alone().boost("curiosity");
    expect(life.status().drive_pressures.curiosity.pressure).toBe(0.4);
    life.until(life.until(90).fired("curiosity")[0].minute);
    expect(life.fired("curiosity")[0].minute).toBeLessThan(alone().until(120).fired("curiosity")[0].minute - 15);
    expect(life.boost("stale", 1).status().drive_pressures.stale).toMatchObject({ pressure: 0, emissions: 1 });
  });

  test("boosts cannot fire a signal inside its least gap", () => {
    const life = alone();
    for (let minute = 0; minute < 40; minute++) life.until(minute).boost("curiosity", 1);
    expect(minutes(life.fired("curiosity"))).toEqual([0, 15, 30]);
  });
});

describe("outcomes", () => {
  const waitAfter = (...outcomes) => {
    const life = alone().boost("curiosity", 1);
    for (const outcome of outcomes) life.outcome("curiosity", outcome);
    return life.until(300).fired("curiosity")[1].minute;
  };

  test.each([
    [["acknowledged"], 1.5],
    [["low_engagement"], 1.5],
    [["skipped"], 1],
    [["error"], 1],
    [["acknowledged", "acknowledged"], 1.5],
    [["acknowledged", "skipped"], 1],
  ])("%j scales the wait by %f", (outcomes, scale) => {
    expect(waitAfter(...outcomes) / waitAfter()).toBeCloseTo(scale);
  });

  test("wakes with no outcome stretch the wait to the max, and high engagement brings it back", () => {
    const life = driveLife().poll("pending", 0, 30, 2880);
    expect(life.fired("curiosity").at(-1).forced).toBe(true);
    expect(gaps(life.fired("curiosity")).at(-1)).toBe(240);
    life.answer = { how: "answered", outcome: "high_engagement" };
    expect(gaps(life.poll("pending", 0, 30, 3600).fired("curiosity")).at(-1)).toBeLessThanOrEqual(120);
  });

  test("a reflex stretches nothing", () => {
    const fired = driveLife().poll("pending", 0, 30, 1440).fired("social");
    expect(fired.length).toBeGreaterThan(1440 / 25);
    expect(Math.max(...gaps(fired))).toBeLessThanOrEqual(25);
  });

  test("blind, social stretches to 30 minutes; with a sensor further, until anything is pending", () => {
    const life = driveLife().until(600);
    expect(gaps(life.woke("social")).at(-1)).toBeCloseTo(30);
    expect(gaps(life.poll("pending", 0, 30, 1200).fired("social")).at(-1)).toBe(120);
    life.read("pending", 1).read("pending", 0);
    expect(gaps(life.poll("pending", 0, 30, 1400).fired("social")).at(-1)).toBeLessThanOrEqual(25);
  });

  test("an error outcome is an error, and an agent that always errs is backed off from for good", () => {
    const life = driveLife({ answer: { how: "answered", outcome: "error" } }).read("errors", 1);
    expect(gaps(life.poll("pending", 0, 30, 1440).woke("anxiety")).slice(0, 9)).toEqual([
      5, 10, 20, 40, 80, 120, 120, 120, 120,
    ]);
  });
});

describe("a cause that persists", () => {
  test.each([
    ["errors", "anxiety"],
    ["anomaly", "uncanny"],
  ])("repeated %s back off from 5 minutes to 2 hours, and start afresh after a rest", (sensor, signal) => {
    const life = driveLife().poll(sensor, 1, 1, 390).until(515);
    expect(gaps(life.woke(signal))).toEqual([5, 10, 20, 40, 80, 120, 120]);
    life.read(sensor, 1).until(516).read(sensor, 1).until(530);
    expect(minutes(life.woke(signal)).slice(-2)).toEqual([515, 520]);
  });

  test("a count that only grows backs off, until it falls", () => {
    const life = driveLife().poll("pending", (minute) => 10 + minute, 1, 420);
    expect(gaps(life.woke("social")).slice(1).map(Math.round)).toEqual([10, 20, 40, 80, 120, 120]);
    expect(
      life.read("pending", 0).until(421).read("pending", 1).until(431).woke("social").at(-1).minute,
    ).toBeGreaterThanOrEqual(421);
  });
});
