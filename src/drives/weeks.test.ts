import { describe, expect, test } from "vitest";
import {
  blindWeek,
  busyWeek,
  calmWeek,
  delaysMinutes,
  percentile,
  risingWeek,
  STORM_DAY,
  stormWeek,
  WEEK_STARTS_AT,
  wakesOnDay,
} from "../../bench/weeks.ts";
import { driveLife } from "../../test/drive-life.ts";
import { DEFAULT_QUIET_HOURS } from "../events/quiet-hours.ts";

function wakesOf(week, seed) {
  const life = driveLife({ startAt: WEEK_STARTS_AT, seed, quietHours: DEFAULT_QUIET_HOURS });
  life.onWake = week.woken;
  for (let minute = 0; minute <= 7 * 24 * 60; minute++) life.until(minute).feel(...week.readings(life.now));
  return life.wakes;
}

describe("beside a timer's 48 wakes a day", () => {
  const seed = 1;

  test("a calm week takes 5 or fewer", () => {
    expect(wakesOf(calmWeek(), seed).length / 7).toBeLessThanOrEqual(5);
  });

  test("a busy week takes 18 or fewer, with items seen in 12 minutes and errors in 1", () => {
    const week = busyWeek(seed);
    const wakes = wakesOf(week, seed);
    expect(wakes.length / 7).toBeLessThanOrEqual(18);
    expect(percentile(delaysMinutes(week, "item", wakes), 0.95)).toBeLessThanOrEqual(12);
    expect(delaysMinutes(week, "error", wakes).at(-1)).toBeLessThanOrEqual(1);
  });

  test("a storm takes 16 or fewer, and hides no later anomaly", () => {
    const week = stormWeek(seed);
    const wakes = wakesOf(week, seed);
    expect(wakesOnDay(wakes, STORM_DAY)).toBeLessThanOrEqual(16);
    expect(delaysMinutes(week, "anomaly", wakes)[0]).toBeLessThanOrEqual(1);
  });

  test("a count that only rises is seen in 12 minutes, unless it is a storm, which backs off", () => {
    const week = risingWeek(37);
    expect(percentile(delaysMinutes(week, "item", wakesOf(week, seed)), 0.95)).toBeLessThanOrEqual(12);
    expect(
      driveLife()
        .poll("pending", (minute) => minute, 2, 15 * 60)
        .woke("social").length,
    ).toBeLessThanOrEqual(16);
  });

  test("a week with no sensors takes 31 or fewer, with items seen in 30 minutes", () => {
    const week = blindWeek(seed);
    const wakes = wakesOf(week, seed);
    expect(wakes.length / 7).toBeLessThanOrEqual(31);
    expect(percentile(delaysMinutes(week, "item", wakes), 0.95)).toBeLessThanOrEqual(30);
  });
});
