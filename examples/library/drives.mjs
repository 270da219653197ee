// The drives alone, on a clock of your own: one working day, lived in an instant.
import { createDrives } from "insula";

const MINUTE = 60_000;
const startAt = Date.parse("2026-03-02T09:00:00Z");
const drives = createDrives({ now: startAt, settings: { tz: "UTC" } });

let pending = 0;
for (let minute = 0; minute < 8 * 60; minute += 1) {
  const now = startAt + minute * MINUTE;
  if (minute === 45) pending = 3;
  if (minute === 200) drives.feel({ type: "reading", sensor: "errors", value: 1 }, now);
  drives.feel({ type: "reading", sensor: "pending", value: pending }, now);

  const wake = drives.fire(now);
  if (!wake) continue;
  const [{ signal, reason }] = wake.signals;
  console.log(`${new Date(now).toISOString().slice(11, 16)}  ${signal}: ${reason}`);
  drives.done(now, pending > 0 ? "high_engagement" : "acknowledged");
  pending = 0;
}
console.log(`${drives.status(startAt + 8 * 60 * MINUTE).wakes_today} wakes, where a 30-minute timer takes 16.`);
