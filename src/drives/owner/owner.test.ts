import { describe, expect, test } from "vitest";
import { driveLife, gaps, MONDAY } from "../../../test/drive-life.ts";
import { checkDriveEvent } from "../inputs.ts";
import { DEFAULT_DRIVES, DEFAULT_RULES } from "../table.ts";
import { exportOlderState, importOlderState } from "./older-state.ts";
import { driveRulesFrom, drivesFrom } from "./settings.ts";

describe("settings", () => {
  test("the defaults are settings that an owner could have written", () => {
    expect(drivesFrom(DEFAULT_DRIVES)).toEqual(drivesFrom(undefined));
    expect(driveRulesFrom({ keptShare: 0.5 })).toEqual({ ...DEFAULT_RULES, keptShare: 0.5 });
    expect(() => driveRulesFrom({ keptShare: 25 })).toThrow(/^driveRules.keptShare is wrong/);
  });

  test("an owner's own drive wakes the agent with its own sensor and prompt", () => {
    const drives = drivesFrom({
      Disk: { sense: { kind: "level", sensor: "disk", calmUpTo: 0.8 }, prompt: "Clear old builds." },
    });
    checkDriveEvent({ type: "reading", sensor: "disk", value: 0.9 }, drives);
    const life = driveLife({ drives }).poll("disk", 0.7, 10, 300);
    expect(life.woke("disk")).toEqual([]);
    const { wakes } = life.poll("disk", 0.9, 10, 340);
    expect(wakes.map(({ prompt }) => prompt).join()).toContain("DISK: The disk level is 90%.\nClear old builds.");
  });

  test("drives may be added, removed and renumbered between runs, even in mid-wake", () => {
    const life = driveLife({ answer: null }).until(100).boost("stale", 1);
    life.world.drives = drivesFrom({
      stale: false,
      social: false,
      maintenance: { maxMinutes: 20 },
      constructor: { prompt: "Build." },
    });
    life.feel({ type: "wake-ended", how: "failed" }).boost("stale", 1).until(400);
    expect(gaps(life.fired("maintenance")).at(-1)).toBe(20);
    expect(life.fired("constructor")).toMatchObject([{ minute: 340 }]);
    expect(life.status().drive_pressures).not.toHaveProperty("stale");
    expect(life.status().total_emissions).toBe(life.signals.length);
  });

  test.each([
    [{ social: { maxMinutes: -1 } }, /^drives.social.maxMinutes is wrong/],
    [{ social: { maxMinute: 5 } }, /^drives.social is wrong.*maxMinute/],
    [{ social: { idleMinutes: [9, 3] } }, /idleMinutes is wrong: give the shorter wait first/],
    [{ social: { gapMinutes: 500 } }, /gapMinutes is wrong: it cannot be longer/],
    [{ maintenance: { maxMinutes: null } }, /needs maxMinutes or idleMinutes/],
    [{ socal: { maxMinutes: 60 } }, /^drives.socal: there is no such drive. Use one of .*social.*its prompt/],
    [{ socal: false }, /no such drive/],
    [{ disk: { prompt: "x", sense: { sensor: "disk" } } }, /^drives.disk.sense.kind is wrong/],
    [{ quiet: { prompt: "x" } }, /name is taken/],
    [[], /^drives is wrong/],
  ])("%j names what is wrong", (settings, message) => {
    expect(() => drivesFrom(settings)).toThrow(message);
  });
});

test("the status shows each drive's pressure and next firing, which then comes true", () => {
  const life = driveLife().read("pending", 3).until(12).read("context", 0.8);
  const status = life.status();
  expect(status).toMatchObject({
    quiet_mode: false,
    quiet_until: null,
    total_emissions: 1,
    wakes_today: 1,
    last_wake: "2026-01-05T00:10:00Z",
    last_wake_reason: "social: The pending count is 3.",
    drive_pressures: {
      social: { pending: 3, emissions: 1, blind: false },
      uncanny: { pressure: 0, next_firing: null },
    },
  });
  const firedAt = MONDAY + life.until(60).fired("maintenance")[0].minute * 60_000;
  expect(Date.parse(status.drive_pressures.maintenance.next_firing)).toBeCloseTo(firedAt);
});

describe("the older interoception.json", () => {
  const stamp = (clock) => `2026-01-04T${clock}:00.123456+00:00`;
  const file = {
    last_wake: stamp("23:50"),
    quiet_until: stamp("20:00"),
    total_emissions: 40,
    pressures: {
      quiet: { pressure: 1, emission_count: 0, last_emitted: null },
      uncanny: { pressure: 0, emission_count: 0, last_emitted: stamp("01:00") },
      hunger: { pressure: 0.2 },
      social: {
        pressure: 0.5,
        emission_count: 31,
        last_emitted: stamp("23:50"),
        last_updated: stamp("23:59"),
        last_outcomes: { social: "skipped" },
        known_pending: { actionable_total: 1, total: 3, forum: { likes: 2 } },
      },
    },
  };

  function imported(data) {
    const life = driveLife();
    const { state, skipped } = importOlderState(life.state, data, life.now, life.world);
    return Object.assign(life, { state, skipped });
  }

  test("gives its pressures and counts, and a quiet mode that has ended stays ended", () => {
    const life = imported(file);
    expect(life.skipped).toEqual(["hunger"]);
    expect(life.status()).toMatchObject({
      quiet_mode: false,
      total_emissions: 40,
      drive_pressures: {
        social: { pressure: 0.5, pending: 1, emissions: 31, last_outcome: "skipped" },
        uncanny: { emissions: 0, last_emitted: "2026-01-04T01:00:00.123Z" },
      },
    });
    expect(life.until(15).woke("social")).toHaveLength(1);
  });

  test("comes back the same through an export", () => {
    const exported = ({ state, now, world }) => JSON.parse(JSON.stringify(exportOlderState(state, now, world)));
    const first = exported(imported(file).quiet(2));
    expect(first).toMatchObject({
      quiet_until: "2026-01-05T02:00:00+00:00",
      pressures: { social: { emission_count: 31 } },
    });
    expect(exported(imported(first))).toEqual(first);
  });

  test("names the field that is wrong", () => {
    expect(() => imported({ pressures: { social: { pressure: "high" } } })).toThrow(
      /pressures.social.pressure is wrong/,
    );
  });
});
