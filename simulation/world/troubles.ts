import { DAY, HOUR, MINUTE, SECOND } from "../../src/events/time.ts";
import type { Disk } from "./disk.ts";
import { nowAndThen, type WorldContext } from "./stage.ts";

// Both hemispheres' clock changes, a half-hour one, and both sides of the date line.
export const ZONES = ["America/Chicago", "Europe/London", "Asia/Kolkata", "Australia/Lord_Howe", "Pacific/Honolulu"];

/** Returns whether a call to one edge goes wrong: now and then, and nearly always during an outage. */
export function outages(stage: WorldContext): () => boolean {
  const { timeline, dice, endAt } = stage;
  let mendedAt = 0;
  nowAndThen(stage, 4 * DAY, () => {
    mendedAt = timeline.now + dice.span(10 * MINUTE, DAY);
  });
  return () => timeline.now < endAt && dice.chance(timeline.now < mendedAt ? 0.95 : 0.15);
}

/** All that befalls the machine. */
export function trouble(stage: WorldContext, disk: Disk): void {
  const { timeline, machine, oracle, dice } = stage;
  nowAndThen(stage, DAY, () => disk.crashIn(dice.between(1, 80)));
  nowAndThen(stage, 3 * DAY, () => machine.crash());
  nowAndThen(stage, 3 * DAY, () => machine.sleep(dice.span(MINUTE, DAY)));
  nowAndThen(stage, 10 * DAY, () => machine.moveTo(dice.pick(ZONES)));
  nowAndThen(stage, 5 * DAY, () => {
    machine.setClock(dice.pick([-1, 1]) * dice.span(SECOND, 12 * HOUR));
    timeline.after(dice.span(MINUTE, DAY), () => machine.setClock(0));
  });
  nowAndThen(stage, 6 * DAY, () => {
    disk.full = true;
    oracle.count("full disks");
    timeline.after(dice.span(SECOND, 6 * HOUR), () => {
      disk.full = false;
    });
  });
}
